//! Pushes as a device gets them, through a push service of our own on loopback.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chancery_game::{Rulebook, Variant};
use chancery_office::{
    Action, Caller, Command, Device, Founding, Link, Office, OrderKind, Settings, Via,
};
use chancery_push::{Sender, Transport, Undelivered, public_transport};
use chancery_testkit::Operator;
use jiff::{SignedDuration, Timestamp};
use p256::SecretKey;
use p256::ecdsa::signature::Verifier;
use p256::ecdsa::{Signature, VerifyingKey};
use p256::elliptic_curve::sec1::ToEncodedPoint;
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::Request;

/// Every device has the keys of the example in RFC 8291, section 5.
const DEVICE_KEY: &str = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94";
const DEVICE_AUTH: &str = "BTBZMqHH6r4Tts7J_aSIgg";

fn decoded(text: &str) -> Vec<u8> {
    URL_SAFE_NO_PAD.decode(text).unwrap()
}

fn device_key() -> SecretKey {
    SecretKey::from_slice(&decoded(DEVICE_KEY)).unwrap()
}

fn device_auth() -> [u8; 16] {
    decoded(DEVICE_AUTH).try_into().unwrap()
}

fn decrypted(body: Vec<u8>) -> String {
    String::from_utf8(web_push_native::decrypt(body, &device_key(), &device_auth().into()).unwrap())
        .unwrap()
}

/// A request, as the service has read it.
struct Received {
    head: Vec<String>,
    body: Vec<u8>,
}

impl Received {
    fn header(&self, name: &str) -> &str {
        self.head
            .iter()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
            .unwrap()
    }

    /// The endpoint's path is its player's name.
    fn reader(&self) -> &str {
        &self.head[0].split(' ').nth(1).unwrap()[1..]
    }

    fn payload(&self) -> Value {
        serde_json::from_str(&decrypted(self.body.clone())).unwrap()
    }
}

#[derive(Default)]
struct Service {
    received: Vec<Received>,
    refusal: Option<u16>,
}

/// Starts the service, and gives a transport that takes every endpoint there.
fn serve(service: Arc<Mutex<Service>>) -> Transport {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut stream = BufReader::new(stream.unwrap());
            let head = stream
                .by_ref()
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty())
                .collect();
            let mut received = Received {
                head,
                body: Vec::new(),
            };
            received
                .body
                .resize(received.header("content-length").parse().unwrap(), 0);
            stream.read_exact(&mut received.body).unwrap();
            let mut service = service.lock().unwrap();
            service.received.push(received);
            let status = service.refusal.unwrap_or(201);
            write!(
                stream.get_mut(),
                "HTTP/1.1 {status} -\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"
            )
            .unwrap();
        }
    });
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false)
        .build()
        .into();
    Box::new(move |mut request| {
        *request.uri_mut() = format!("http://{address}{}", request.uri().path())
            .parse()
            .unwrap();
        Ok(agent.run(request).unwrap().status().as_u16())
    })
}

/// The game Vienna, in which each player has one device.
struct Site {
    office: Office,
    sender: Sender,
    service: Arc<Mutex<Service>>,
    now: Cell<Timestamp>,
    _folder: TempDir,
}

impl Site {
    fn standard() -> Self {
        Self::of(
            "standard",
            &[
                ("Finch", &["France"]),
                ("Ibis", &["Italy"]),
                ("Tern", &["Turkey"]),
            ],
        )
    }

    fn of(variant: &str, seats: &[(&str, &[&str])]) -> Self {
        let (folder, variant) = (
            tempfile::tempdir().unwrap(),
            Variant::built_in(variant).unwrap(),
        );
        let (office, now) = (
            Office::open(folder.path()).unwrap(),
            "2027-01-04T12:00Z".parse().unwrap(),
        );
        let mut founding = Founding::new(
            Rulebook::new(variant.preset()),
            Settings::named("weekly").unwrap(),
            1,
        );
        for (name, powers) in seats {
            let powers = powers
                .iter()
                .map(|power| variant.power_named(power).unwrap());
            founding
                .seats
                .push((name.parse().unwrap(), powers.collect()));
        }
        office.create("Vienna", &variant, founding, now).unwrap();
        for (name, _) in seats {
            let link = office
                .act(
                    "Vienna",
                    Action::MakeLink(Link::Seat(name.parse().unwrap())),
                    now,
                )
                .unwrap()
                .link;
            let account = office
                .follow(&link.unwrap(), &office.account(name, now), now)
                .unwrap();
            let device = Device {
                endpoint: format!("https://push.example.org/{name}"),
                public_key: device_key()
                    .public_key()
                    .to_encoded_point(false)
                    .as_bytes()
                    .try_into()
                    .unwrap(),
                auth: device_auth(),
            };
            office
                .set_device(
                    office.open_session(&account, now).unwrap().reveal(),
                    Some(&device),
                    now,
                )
                .unwrap();
        }
        let service = Arc::<Mutex<Service>>::default();
        let sender = Sender::new(&office, "https://example.org", serve(service.clone())).unwrap();
        Self {
            office,
            sender,
            service,
            now: Cell::new(now),
            _folder: folder,
        }
    }

    fn power(&self, name: &str) -> chancery_game::judge::Power {
        self.office
            .operated("Vienna")
            .desk
            .variant()
            .power_named(name)
            .unwrap()
    }

    fn act(&self, name: &str, action: impl Into<Action>) {
        let caller = Caller::Account(self.office.account(name, self.now.get()));
        self.office
            .execute(&caller, "Vienna", action.into(), self.now.get())
            .unwrap();
    }

    fn write(&self, name: &str, from: &str, to: &str, text: &str) {
        let (from, to) = (self.power(from), vec![self.power(to)]);
        self.act(
            name,
            Command::Letter {
                from,
                to,
                text: text.to_owned(),
                plan: String::new(),
            },
        );
    }

    fn judge(&self) {
        self.office
            .act("Vienna", Command::Judge { force: true }, self.now.get())
            .unwrap();
    }

    /// What the service gets once so much time has passed, in the order of its readers.
    fn after(&self, seconds: i64) -> Vec<Received> {
        self.now
            .set(self.now.get() + SignedDuration::from_secs(seconds));
        self.office
            .tick(self.now.get(), |_, outcome| drop(outcome.unwrap()))
            .unwrap();
        self.sender.send(&self.office, &|| self.now.get()).unwrap();
        let mut received = std::mem::take(&mut self.service.lock().unwrap().received);
        received.sort_by_key(|push| push.reader().to_owned());
        received
    }

    fn words_after(&self, seconds: i64) -> Vec<String> {
        let words = |push: &Received| {
            let payload = push.payload();
            format!(
                "{} | {} | {}",
                push.reader(),
                payload["title"].as_str().unwrap(),
                payload["body"].as_str().unwrap()
            )
        };
        self.after(seconds).iter().map(words).collect()
    }
}

#[test]
fn our_device_reads_the_example_of_rfc_8291() {
    let body = "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_\
        yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN";
    assert_eq!(
        decrypted(decoded(body)),
        "When I grow up, I want to be a watermelon"
    );
}

#[test]
fn a_push_is_encrypted_for_its_device_and_signed_by_the_site() {
    let site = Site::standard();
    site.write("Finch", "France", "Italy", &"Piedmont 🕊 ".repeat(800));
    let [push] = &site.after(10)[..] else {
        panic!("there is not just one")
    };
    assert_eq!(
        (push.header("content-encoding"), push.header("ttl")),
        ("aes128gcm", "86400")
    );
    assert!(push.body.len() <= 4096 && !String::from_utf8_lossy(&push.body).contains("Piedmont"));
    assert_eq!(
        push.payload()["path"],
        "/games/Vienna/letters?conversation=FRANCE%2BITALY"
    );

    let (token, key) = push
        .header("authorization")
        .strip_prefix("vapid t=")
        .unwrap()
        .split_once(", k=")
        .unwrap();
    assert_eq!(site.office.push_key().unwrap().unwrap(), key);
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let signature = Signature::from_slice(&decoded(signature)).unwrap();
    VerifyingKey::from_sec1_bytes(&decoded(key))
        .unwrap()
        .verify(signed.as_bytes(), &signature)
        .unwrap();
    let claims: Value =
        serde_json::from_slice(&decoded(signed.split_once('.').unwrap().1)).unwrap();
    let expiry = site.now.get().as_second() + 12 * 3600;
    assert_eq!(
        claims,
        json!({ "aud": "https://push.example.org", "exp": expiry, "sub": "https://example.org" })
    );

    Sender::new(&site.office, "https://example.org", public_transport()).unwrap();
    assert_eq!(
        site.office.push_key().unwrap().unwrap(),
        key,
        "a restart keeps the key"
    );
}

#[test]
fn a_burst_makes_one_push_and_a_letter_that_is_read_or_muted_makes_none() {
    let site = Site::standard();
    let write = |text| site.write("Finch", "France", "Italy", text);
    ["One.", "Two.", "Three."].into_iter().for_each(write);
    assert_eq!(
        site.words_after(10),
        ["Ibis | Vienna: France | 3 new letters. Three."]
    );
    write("Four.");
    assert!(site.after(60).is_empty());
    assert_eq!(
        site.words_after(240),
        ["Ibis | Vienna: France | 4 new letters. Four."]
    );

    write("Five.");
    site.act("Ibis", Action::MarkRead("FRANCE+ITALY:5".parse().unwrap()));
    assert!(site.after(20).is_empty());
    write("Six.");
    assert_eq!(site.words_after(10), ["Ibis | Vienna: France | Six."]);
    site.act(
        "Ibis",
        Action::Mute {
            power: site.power("France"),
            is_muted: true,
        },
    );
    write("Seven.");
    assert!(site.after(3600).is_empty());
}

#[test]
fn a_near_deadline_is_pushed_to_those_who_lack_orders_and_results_to_all() {
    let site = Site::standard();
    for (name, power, text, via) in [
        ("Finch", "France", "A Par H", Via::Site),
        ("Ibis", "Italy", "A Ven H", Via::Tap),
    ] {
        let (power, text) = (Some(site.power(power)), text.to_owned());
        site.act(
            name,
            Command::Submit {
                power,
                order_kind: OrderKind::Orders,
                text,
                via,
                replace: true,
            },
        );
    }
    let due = "Vienna: orders are missing | Orders for Spring 1901 are due by Friday 8 January 2027, 18:00 UTC.";
    assert_eq!(
        site.words_after(4 * 24 * 3600),
        ["Ibis", "Tern"].map(|name| format!("{name} | {due}"))
    );
    site.judge();
    let results = site.words_after(0);
    assert!(
        results.len() == 3
            && results
                .iter()
                .all(|push| push.contains("the results are in")),
        "{results:?}"
    );
}

#[test]
fn a_push_is_tried_again_until_it_is_given_up_and_a_device_that_is_gone_is_forgotten() {
    let site = Site::standard();
    let answer = |status| site.service.lock().unwrap().refusal = status;
    answer(Some(503));
    site.write("Finch", "France", "Italy", "Peace?");
    assert_eq!(
        [10, 30, 30].map(|seconds| site.after(seconds).len()),
        [1, 0, 1]
    );
    assert_eq!((0..10).map(|_| site.after(3600).len()).sum::<usize>(), 4);

    answer(Some(410));
    site.write("Finch", "France", "Italy", "War?");
    assert_eq!(site.after(10).len(), 1);
    answer(None);
    site.judge();
    assert_eq!(
        Vec::from_iter(site.after(0).iter().map(Received::reader)),
        ["Finch", "Tern"]
    );
}

#[test]
fn a_name_that_leads_to_this_machine_is_not_connected_to() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let request = Request::post(format!(
        "https://localhost:{}/1",
        listener.local_addr().unwrap().port()
    ));
    assert!(matches!(
        public_transport()(request.body(Vec::new()).unwrap()),
        Err(Undelivered::NotPublic)
    ));
    assert!(listener.accept().is_err());
}

/// Two sites differ in who runs Spain, and in whether France and Italy talk. Austria's pushes must not.
#[test]
fn pushes_tell_a_third_party_nothing() {
    let [one, other] = [("Finch", "Spain", "Russia"), ("Ibis", "Russia", "Spain")].map(
        |(spain, finchs, ibiss)| {
            let site = Site::of(
                "woolworth-ii",
                &[
                    ("Finch", &["France", finchs]),
                    ("Ibis", &["Italy", ibiss]),
                    ("Adder", &["Austria", "Turkey"]),
                    ("Egret", &["England", "Balkans"]),
                    ("Grebe", &["Germany", "Scandinavia"]),
                ],
            );
            let mut heard = Vec::new();
            let mut listen = || {
                let pushes = site
                    .after(10)
                    .into_iter()
                    .filter(|push| push.reader() == "Adder");
                heard.push(Vec::from_iter(
                    pushes.map(|push| (push.payload(), push.body.len())),
                ));
            };
            if spain == "Ibis" {
                site.write("Finch", "France", "Italy", "Against Austria?");
            }
            listen();
            site.write(spain, "Spain", "Turkey", "A friend writes.");
            listen();
            site.judge();
            listen();
            heard
        },
    );
    assert_eq!(one, other);
    assert_eq!(Vec::from_iter(one.iter().map(Vec::len)), [0, 1, 1]);
    let shown = &one[1][0].0;
    assert_eq!(
        (&shown["title"], &shown["body"]),
        (&json!("Vienna: Spain"), &json!("A friend writes."))
    );
}
