//! Starts the app in the page.

mod address;
mod page_status;
mod worker;

use std::process::ExitCode;

use bevy::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::platform;
use crate::app::platform::{Worker, page};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = globalThis, js_name = isWorker)]
    static IS_WORKER: Option<bool>;
}

/// Starts the app in the page, on the world in the address if there is one.
pub fn main() -> ExitCode {
    if IS_WORKER.with(Option::is_some) {
        worker::serve();
        return ExitCode::SUCCESS;
    }
    let fragment = page::fragment();
    if platform::is_embedded() && fragment.is_empty() {
        page::fail("Cannot open the link: it is cut off before its world.");
    }
    if page::has_failed() {
        return ExitCode::FAILURE;
    }
    Worker::start(&fragment, |worker, snapshot| {
        let mut app = crate::app::build(worker, snapshot);
        app.add_plugins(address::plugin)
            .add_systems(Last, page_status::update_page);
        if platform::is_embedded() {
            app.add_observer(page_status::show_link_failure);
        }
        let log_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            page::crash();
            log_panic(panic);
        }));
        app.run();
    });
    ExitCode::SUCCESS
}
