mod history;
mod population_log;
mod tools;
