//! The functions of `assets/web/page.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    pub fn fail(message: &str);
    pub fn crash();
    #[wasm_bindgen(js_name = hasFailed)]
    pub fn has_failed() -> bool;
    #[wasm_bindgen(js_name = reducesMotion)]
    pub fn reduces_motion() -> bool;
    pub fn address() -> String;
    pub fn fragment() -> String;
    pub fn connect(receiver: &Closure<dyn Fn(String, String, Vec<u8>)>);
    pub fn reveal();
    pub fn describe(description: &str, is_typing: bool);
    pub fn announce(messages: &str);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    pub fn download(name: &str, bytes: &[u8]);
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = findStored)]
    pub fn find_stored();
}
