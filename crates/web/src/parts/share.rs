//! A link to pass on, by camera or by copying.

use askama::Template;
use qrcode::QrCode;
use qrcode::render::svg;

#[derive(Template)]
#[template(path = "parts/share.html")]
pub struct Share {
    pub link: String,
}

impl Share {
    pub fn new(link: impl ToString) -> Self {
        Self {
            link: link.to_string(),
        }
    }

    /// An `svg` element. A link that no QR code can hold gets none.
    pub fn code(&self) -> Option<String> {
        let picture = QrCode::new(&self.link).ok()?.render::<svg::Color>().build();
        Some(picture[picture.find("<svg")?..].to_owned())
    }
}
