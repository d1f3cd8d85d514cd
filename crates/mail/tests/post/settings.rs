//! The settings file, and the environment.

use chancery_mail::{SETTINGS_FILE, Settings};

fn load(file: impl AsRef<[u8]>, environment: crate::Pairs) -> Result<Option<Settings>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(SETTINGS_FILE), file).unwrap();
    let lookup = |name: &str| {
        environment
            .iter()
            .find(|it| it.0 == name)
            .map(|it| it.1.to_owned())
    };
    Settings::load(folder.path(), lookup).map_err(|error| error.to_string())
}

const FILE: &str = "from = \"Owl <owl@example.org>\"\n[smtp]\nhost = \"mail.example.org\"\n\
    [imap]\nhost = \"mail.example.org\"\nuser = \"owl\"\npassword = 12345678\n";

#[test]
fn ports_follow_from_security_and_the_environment_comes_first() {
    let servers = |file: &[u8], environment| {
        let settings = load(file, environment).unwrap().unwrap();
        [settings.smtp, settings.imap].map(|it| it.unwrap().to_string())
    };
    let utf16 = Vec::from_iter(
        format!("\u{feff}{FILE}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    assert_eq!(
        servers(&utf16, &[]),
        ["mail.example.org:587", "mail.example.org:993"]
    );
    let environment = [
        ("CHANCERY_SMTP_SECURITY", "TLS"),
        ("CHANCERY_IMAP_SECURITY", "starttls"),
        ("CHANCERY_IMAP_HOST", "localhost"),
    ];
    assert_eq!(
        servers(FILE.as_bytes(), &environment),
        ["mail.example.org:465", "localhost:143"]
    );
    assert!(
        load("", &[("CHANCERY_URL", "https://example.org")])
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_mistake_is_placed_and_no_password_is_quoted() {
    let mistakes = [
        (FILE.replace("12345678", "hunter22"), "line 7"),
        (
            FILE.replace("password", "pasword"),
            "line 7: `imap.pasword` is not a setting",
        ),
        (
            FILE.replace("password = 12345678", ""),
            "needs both a `user` and a `password`",
        ),
        (
            format!("{FILE}port = \"hunter22\""),
            "line 8: `imap.port` must be a number",
        ),
        (
            format!("{FILE}security = \"none\""),
            "only for a server on this machine",
        ),
        (
            FILE.replace("<owl@example.org>", ""),
            "line 1: `from` is written like",
        ),
        (
            format!("certificate = \"lost.pem\"\n{FILE}"),
            "`certificate` cannot be read",
        ),
    ];
    for (file, words) in mistakes {
        let error = load(file, &[]).err().unwrap();
        assert!(
            error.contains(words) && !error.contains("hunter22") && !error.contains("12345678"),
            "{error}"
        );
    }
}
