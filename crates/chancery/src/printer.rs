//! Lends Typst to the rest of the program, if it was built in.

use chancery_zine::Printer;

#[cfg(feature = "pdf")]
pub const PRINTER: Option<Printer> = Some(|manuscript| {
    let printed = chancery_print::typeset(manuscript.markup, &manuscript.files);
    let chancery_print::Printed { pdf, warnings } = printed.map_err(|error| error.to_string())?;
    Ok(chancery_zine::Printed { pdf, warnings })
});

#[cfg(not(feature = "pdf"))]
pub const PRINTER: Option<Printer> = None;
