mod export_frame;
mod film;
mod framer;
mod offscreen;
mod pacer;
mod shaders;
