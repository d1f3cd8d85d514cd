//! An article's pictures.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits,
};

use crate::{Done, Ink, ZineError};

/// The most bytes in a picture's file.
pub const MAX_PICTURE: usize = 16 << 20;
/// The most memory that a picture may unpack to, which is enough for 64 million pixels.
const MAX_UNPACKED: u64 = 256 << 20;
/// The longest side that is kept, in pixels. Across a column, that is over 400 to the inch.
const LONGEST_SIDE: u32 = 1600;

/// A PNG or a JPEG that was made here. It keeps the pixels of the original, and none of its
/// metadata, which can tell where a photograph was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(Vec<u8>);

/// What a picture is filed under: the last part of its path, in lower case.
pub fn picture_key(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.trim().to_lowercase().replace("%20", " ")
}

fn decode(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()?
        .into_decoder()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_UNPACKED);
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.resize(LONGEST_SIDE, LONGEST_SIDE, FilterType::Triangle);
    }
    image.apply_orientation(orientation);
    Ok(image)
}

fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xd8")
}

fn recoded(bytes: &[u8], ink: Ink) -> ImageResult<Vec<u8>> {
    let (image, mut file) = (decode(bytes)?, Cursor::new(Vec::new()));
    let image: DynamicImage = match (ink, image.color().has_alpha()) {
        (Ink::Color, true) => image.into_rgba8().into(),
        (Ink::Color, false) => image.into_rgb8().into(),
        (Ink::Black, true) => image.into_luma_alpha8().into(),
        (Ink::Black, false) => image.into_luma8().into(),
    };
    match is_jpeg(bytes) {
        true => image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 88))?,
        false => image.write_to(&mut file, ImageFormat::Png)?,
    }
    Ok(file.into_inner())
}

impl Picture {
    pub fn new(name: &str, bytes: &[u8]) -> Done<Self> {
        let refusal = |cause: String| ZineError::BadPicture {
            name: name.to_owned(),
            cause,
        };
        if bytes.len() > MAX_PICTURE {
            return Err(refusal(format!("is larger than {} MiB", MAX_PICTURE >> 20)));
        }
        let cause = |error| match error {
            ImageError::Unsupported(_) => "is not a PNG, JPEG, GIF or WebP picture",
            ImageError::Limits(_) => "has too many pixels",
            _ => "is a damaged picture",
        };
        let picture = recoded(bytes, Ink::Color).map(Self);
        picture.map_err(|error| refusal(cause(error).to_owned()))
    }

    /// One whose [`Picture::bytes`] were stored.
    pub fn stored(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The extension of its file, and the file.
    pub(crate) fn in_ink(&self, ink: Ink) -> (&'static str, Vec<u8>) {
        let grey = (ink == Ink::Black).then(|| recoded(&self.0, ink).ok());
        let extension = if is_jpeg(&self.0) { "jpg" } else { "png" };
        (extension, grey.flatten().unwrap_or_else(|| self.0.clone()))
    }
}
