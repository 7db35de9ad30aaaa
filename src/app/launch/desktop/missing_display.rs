//! Finds out why no window opened, by trying each thing that the window library needs.

use crate::app::platform::display;

#[derive(Debug, thiserror::Error)]
pub(super) enum MissingDisplay {
    #[error("cannot open a window without the libraries libX11, libXcursor and libXi")]
    X11Libraries,
    #[error("cannot connect to the display: check DISPLAY or WAYLAND_DISPLAY")]
    Connection,
    #[error("cannot open a window without the library libxkbcommon-x11")]
    KeyboardLibrary,
}

pub(super) fn check() -> Result<(), MissingDisplay> {
    if display::is_wayland() {
        check_wayland()
    } else {
        check_x11()
    }
}

fn check_wayland() -> Result<(), MissingDisplay> {
    wayland_client::Connection::connect_to_env().map_err(|_| MissingDisplay::Connection)?;
    xkbcommon_dl::xkbcommon_option().ok_or(MissingDisplay::KeyboardLibrary)?;
    Ok(())
}

fn check_x11() -> Result<(), MissingDisplay> {
    open_x11_libraries().map_err(|_| MissingDisplay::X11Libraries)?;
    x11rb::connect(None).map_err(|_| MissingDisplay::Connection)?;
    xkbcommon_dl::x11::xkbcommon_x11_option().ok_or(MissingDisplay::KeyboardLibrary)?;
    Ok(())
}

fn open_x11_libraries() -> Result<(), x11_dl::error::OpenError> {
    x11_dl::xlib::Xlib::open()?;
    x11_dl::xlib_xcb::Xlib_xcb::open()?;
    x11_dl::xcursor::Xcursor::open()?;
    x11_dl::xinput2::XInput2::open()?;
    Ok(())
}
