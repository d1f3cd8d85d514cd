//! An issue as HTML, as text and for Typst; its labels; and the archive of all issues.

mod archive;
mod html;
mod text;
mod typst;

pub use self::archive::{Archive, IssueSummary};
pub use self::html::{FONTS, Links};
pub use self::typst::{Manuscript, Printed, Printer, labels, labels_csv, typeset};
