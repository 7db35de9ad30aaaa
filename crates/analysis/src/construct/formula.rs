//! Parses formulas such as `sum = a ^ b; carry = a & b` into a netlist.

use rustc_hash::FxHashMap;

use super::netlist::{Literal, Netlist};
use super::{CircuitError, MAX_GATES};

/// The binary operators, from the one that binds most loosely.
const OPERATORS: [char; 3] = ['|', '^', '&'];

/// The name of a formula that is given alone, with no name of its own.
const DEFAULT_NAME: &str = "out";

const MAX_NAME_LENGTH: usize = 40;

pub fn parse(formulas: &str) -> Result<Netlist, CircuitError> {
    let statements = formulas.split([';', '\n']).map(str::trim);
    let statements: Vec<_> = statements.filter(|text| !text.is_empty()).collect();
    if statements.is_empty() {
        return Err(CircuitError::NoFormula);
    } else if statements.len() > MAX_GATES {
        return Err(CircuitError::TooManyFormulas);
    }
    let mut parser = Parser {
        netlist: Netlist::new(),
        names: FxHashMap::default(),
        statement: "",
        rest: "",
        gates: 0,
    };
    for statement in &statements {
        parser.statement(statement, statements.len() == 1)?;
    }
    Ok(parser.netlist)
}

struct Parser<'a> {
    netlist: Netlist,
    names: FxHashMap<&'a str, Literal>,
    statement: &'a str,
    /// The part of the statement that has not been read, with no blank at its start.
    rest: &'a str,
    /// The number of binary operators read so far, in all statements.
    gates: usize,
}

impl<'a> Parser<'a> {
    fn statement(&mut self, statement: &'a str, is_alone: bool) -> Result<(), CircuitError> {
        self.statement = statement;
        self.rest = statement;
        let name = if is_alone && !statement.contains('=') {
            DEFAULT_NAME
        } else {
            let name = self.name("a name for the result")?;
            self.expect(
                '=',
                if is_alone {
                    "="
                } else {
                    "= (each formula needs a name)"
                },
            )?;
            name
        };
        let value = self.operation(0, 0)?;
        if !self.rest.is_empty() {
            return Err(self.expected("&, ^, | or the end"));
        } else if self.netlist.outputs.iter().any(|(other, _)| other == name) {
            return Err(CircuitError::DefinedTwice(name.to_owned()));
        } else if self.names.insert(name, value).is_some() {
            return Err(CircuitError::UsedTooEarly(name.to_owned()));
        }
        self.netlist.outputs.push((name.to_owned(), value));
        Ok(())
    }

    /// Reads operands that are joined by `OPERATORS[level]`, inside `depth` brackets.
    fn operation(&mut self, level: usize, depth: usize) -> Result<Literal, CircuitError> {
        let Some(&operator) = OPERATORS.get(level) else {
            return self.operand(depth);
        };
        let mut left = self.operation(level + 1, depth)?;
        while self.take(operator) {
            self.gates += 1;
            if self.gates > MAX_GATES {
                return Err(CircuitError::TooManyGates);
            }
            let right = self.operation(level + 1, depth)?;
            left = match operator {
                '&' => self.netlist.and(left, right),
                '^' => self.netlist.xor(left, right),
                _ => self.netlist.or(left, right),
            };
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Literal, CircuitError> {
        let mut is_negated = false;
        while self.take('!') {
            is_negated = !is_negated;
        }
        let value = if self.take('(') {
            if depth == 2 * MAX_GATES {
                return Err(CircuitError::TooDeep);
            }
            let value = self.operation(0, depth + 1)?;
            self.expect(')', "&, ^, | or )")?;
            value
        } else if self.take('0') {
            !Literal::ONE
        } else if self.take('1') {
            Literal::ONE
        } else {
            let name = self.name("a name, 0, 1, ! or (")?;
            let entry = self.names.entry(name);
            *entry.or_insert_with(|| match name.to_lowercase().as_str() {
                "true" => Literal::ONE,
                "false" => !Literal::ONE,
                _ => self.netlist.add_input(name),
            })
        };
        Ok(if is_negated { !value } else { value })
    }

    fn name(&mut self, expected: &'static str) -> Result<&'a str, CircuitError> {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        let after = self.rest.trim_start_matches(is_in_name);
        let name = &self.rest[..self.rest.len() - after.len()];
        if name.chars().next().is_none_or(char::is_numeric) {
            return Err(self.expected(expected));
        } else if name.chars().count() > MAX_NAME_LENGTH {
            return Err(self.expected("a name of at most 40 characters"));
        }
        self.rest = after.trim_start();
        Ok(name)
    }

    fn take(&mut self, symbol: char) -> bool {
        let after = self.rest.strip_prefix(symbol);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }

    fn expect(&mut self, symbol: char, expected: &'static str) -> Result<(), CircuitError> {
        (self.take(symbol).then_some(())).ok_or_else(|| self.expected(expected))
    }

    fn expected(&self, expected: &'static str) -> CircuitError {
        const SHOWN: usize = 30;
        let read = &self.statement[..self.statement.len() - self.rest.len()];
        let start = read.char_indices().nth_back(SHOWN).map_or(0, |(at, _)| at);
        let found: String = self.rest.chars().take(SHOWN).collect();
        CircuitError::Syntax {
            expected,
            place: match read[start..].trim_end() {
                "" => "at the start of a formula".to_owned(),
                read => format!("after {read:?}"),
            },
            found: match found.as_str() {
                "" => "nothing".to_owned(),
                found => format!("{found:?}"),
            },
        }
    }
}
