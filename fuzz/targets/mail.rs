//! Any bytes can be taken as a whole message, or as the commands of a player or the gamesmaster.
#![no_main]

use chancery_fuzz::{NOW, founding};
use chancery_game::Variant;
use chancery_mail::{Maps, Settings, compose, receive};
use chancery_office::{Channel, Office};
use chancery_testkit::Operator;
use tempfile::TempDir;

thread_local!(static POST: Post = Post::new());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| POST.with(|post| post.deliver(bytes)));

struct Post {
    office: Office,
    /// The ways in which a message may begin.
    openings: Vec<String>,
    _folder: TempDir,
}

impl Post {
    fn new() -> Self {
        let (folder, standard) = (tempfile::tempdir().unwrap(), Variant::standard());
        let (office, founding) = (Office::open(folder.path()).unwrap(), founding(&standard));
        let player = founding.seats[0].0.to_string();
        office.create("Vienna", &standard, founding, NOW).unwrap();
        let address = "someone@example.org";
        for who in [Some(&*player), None] {
            office.invite_by_mail("Vienna", who, address, NOW).unwrap();
        }

        let from = |name: &str| (name == "CHANCERY_MAIL_FROM").then(|| "judge@example.org".into());
        let settings = Settings::load(folder.path(), from).unwrap().unwrap();
        let mut openings = vec![String::new()];
        while let Some(queued) = office.next_to_send(Channel::Mail, NOW).unwrap() {
            let sent = compose(&office, &settings, &queued, &mut Maps::default(), NOW).unwrap();
            let sent = String::from_utf8_lossy(&sent.unwrap_or_default()).into_owned();
            let sign_on = sent.lines().find(|it| it.starts_with("SIGNON"));
            openings.extend(sign_on.map(|it| format!("From: {address}\r\n\r\n{it}\r\n")));
            office.mark_delivered(&queued).unwrap();
        }
        assert_eq!(openings.len(), 3, "each invitation has a password");
        Self {
            office,
            openings,
            _folder: folder,
        }
    }

    fn deliver(&self, bytes: &[u8]) {
        for opening in &self.openings {
            let message = [opening.as_bytes(), bytes].concat();
            let fate = self
                .office
                .rehearsing(|| Ok(receive(&self.office, &message, NOW, NOW)));
            fate.unwrap().unwrap();
        }
    }
}
