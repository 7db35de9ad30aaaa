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
    pub fn describe(description: &str, is_typing: bool, is_playing: bool);
    pub fn announce(messages: &str);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    pub fn download(name: &str, bytes: &[u8]);
    /// Encodes a PNG in a worker, downloads it, and then shows `report`.
    #[wasm_bindgen(js_name = downloadPicture)]
    pub fn download_picture(
        name: &str,
        width: u32,
        height: u32,
        pixels: &[u8],
        link: Option<String>,
        report: &str,
    );
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = findStored)]
    pub fn find_stored();
}
