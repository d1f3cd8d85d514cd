//! A running `chancery serve`, and what players ask of it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde_json::{Value, json};
use ureq::{Agent, RequestBuilder};

use crate::hobby::{Hobby, Seat};

pub struct Server {
    process: Child,
    url: String,
    agent: Agent,
    judged: Arc<AtomicUsize>,
    visits: Cell<u32>,
    form_tokens: RefCell<HashMap<String, String>>,
}

impl Server {
    /// Its clock stands still at `now`.
    pub fn start(hobby: &Hobby, now: Timestamp) -> Result<Self> {
        let mut process = Command::new(env!("CARGO_BIN_EXE_chancery"))
            .args(["serve", "--listen", "127.0.0.1:0", "--format", "json"])
            .env("CHANCERY_DATA", hobby.folder.path())
            .env("CHANCERY_NOW", now.to_string())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (output, log) = (process.stdout.take(), process.stderr.take());
        let mut server = Self {
            process,
            url: String::new(),
            // It would follow a redirection without the cookie.
            agent: Agent::config_builder()
                .proxy(None)
                .max_redirects(0)
                .build()
                .into(),
            judged: Arc::default(),
            visits: Cell::default(),
            form_tokens: RefCell::default(),
        };
        let (log, judged) = (
            BufReader::new(log.context("no log")?),
            server.judged.clone(),
        );
        std::thread::spawn(move || {
            for line in log.lines().map_while(Result::ok) {
                match line.contains("is judged") {
                    true => _ = judged.fetch_add(1, Relaxed),
                    false => eprintln!("{line}"),
                }
            }
        });
        let mut said =
            serde_json::Deserializer::from_reader(output.context("no output")?).into_iter();
        let links: Value = said.next().context("the server did not start")??;
        server.url = links["url"].as_str().context("no address")?.to_owned();
        Ok(server)
    }

    pub fn judged(&self) -> usize {
        self.judged.load(Relaxed)
    }

    pub fn peak_megabytes(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let status = status.context("memory is measured only on Linux")?;
        let peak = status
            .split_whitespace()
            .skip_while(|&it| it != "VmHWM:")
            .nth(1);
        Ok(peak.context("no peak of memory")?.parse::<u64>()? * 1024 / 1_000_000)
    }

    /// Each visit has another, so that no limit of rate applies.
    fn new_address(&self) -> Ipv4Addr {
        self.visits.update(|visit| visit + 1);
        Ipv4Addr::from(0x0a00_0000 + self.visits.get())
    }

    /// As a proxy passes it on.
    fn visit<T>(&self, request: RequestBuilder<T>, seat: &Seat) -> RequestBuilder<T> {
        request
            .header("x-forwarded-for", self.new_address().to_string())
            .header("cookie", format!("chancery={}", seat.session))
            .header("authorization", format!("Bearer {}", seat.api_key))
    }

    fn get(&self, path: &str, seat: &Seat) -> Result<String> {
        let request = self.visit(self.agent.get(format!("{}{path}", self.url)), seat);
        Ok(request.call()?.body_mut().read_to_string()?)
    }

    pub fn view(&self, seat: &Seat) -> Result<()> {
        let page = self.get(&format!("/games/{}", seat.game), seat)?;
        ensure!(page.contains("<svg"), "{} has no map", seat.game);
        Ok(())
    }

    pub fn list(&self, seat: &Seat) -> Result<()> {
        self.get("/games", seat).map(drop)
    }

    fn form_token(&self, seat: &Seat) -> Result<String> {
        let mut known = self.form_tokens.borrow_mut();
        if !known.contains_key(&seat.session) {
            let page = self.get("/account", seat)?;
            let rest = page
                .split_once(r#"name="csrf" value=""#)
                .context("no form")?
                .1;
            known.insert(seat.session.clone(), rest.split('"').take(1).collect());
        }
        Ok(known[&seat.session].clone())
    }

    /// Does `work` while each of `readers` asks for `page` again and again.
    pub fn beside_readers<T>(
        &self,
        readers: u32,
        page: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (url, is_done) = (format!("{}{page}", self.url), AtomicBool::new(false));
        let read = |reader: u32| {
            let agent: Agent = Agent::config_builder().proxy(None).build().into();
            for visit in (0..).take_while(|_| !is_done.load(Relaxed)) {
                let visitor = Ipv4Addr::from(0x0b00_0000 + (reader << 16) + visit).to_string();
                agent
                    .get(&url)
                    .header("x-forwarded-for", visitor)
                    .call()?
                    .body_mut()
                    .read_to_vec()?;
            }
            anyhow::Ok(())
        };
        std::thread::scope(|scope| {
            let crowd = Vec::from_iter((0..readers).map(|it| scope.spawn(move || read(it))));
            std::thread::sleep(std::time::Duration::from_millis(300));
            let result = work();
            is_done.store(true, Relaxed);
            crowd
                .into_iter()
                .try_for_each(|thread| thread.join().ok().context("a reader panicked")?)?;
            result
        })
    }

    pub fn send_form(&self, seat: &Seat) -> Result<()> {
        self.post_orders("orders", seat)
    }

    pub fn check(&self, seat: &Seat) -> Result<()> {
        self.post_orders("orders/check", seat)
    }

    fn post_orders(&self, path: &str, seat: &Seat) -> Result<()> {
        self.post(
            path,
            seat,
            &[(&format!("text-{}", seat.phase), &seat.orders)],
        )
    }

    pub fn tap(&self, seat: &Seat) -> Result<()> {
        let order = seat.orders.lines().next().context("no orders")?;
        self.post("orders/tap", seat, &[("add", order), ("only", "orders")])
    }

    pub fn write(&self, writer: &Seat, reader: &Seat) -> Result<()> {
        self.post(
            "letters",
            writer,
            &[
                ("to", &reader.power),
                ("text", "Shall we talk of Belgium?"),
                ("only", "talk"),
            ],
        )
    }

    /// It fetches the page that the form leads to as well.
    fn post(&self, path: &str, seat: &Seat, fields: &[(&str, &str)]) -> Result<()> {
        let (token, key) = (
            self.form_token(seat)?,
            format!("{:016}{:016}", self.process.id(), self.visits.get()),
        );
        let form = [
            ("key", &*key),
            ("csrf", &token),
            ("power", &seat.power),
            ("phase", &seat.phase),
        ];
        let url = format!("{}/games/{}/{path}", self.url, seat.game);
        let mut answer = self
            .visit(self.agent.post(url), seat)
            .send_form([&form, fields].concat())?;
        answer.body_mut().read_to_vec()?;
        if let Some(next) = answer.headers().get("location") {
            self.get(next.to_str()?, seat)?;
        }
        Ok(())
    }

    pub fn open_conversation(&self, seat: &Seat, with: &Seat, more: &str) -> Result<()> {
        let page = self.get(
            &format!("/games/{}/letters?to={}{more}", seat.game, with.power),
            seat,
        )?;
        ensure!(
            page.contains("Belgium if") || page.contains("of Belgium?"),
            "{} has no letter",
            seat.game
        );
        Ok(())
    }

    /// The stream of events that an open page has.
    pub fn follow(&self, seat: &Seat) -> Result<BufReader<TcpStream>> {
        let host = self.url.trim_start_matches("http://");
        let mut stream = TcpStream::connect(host)?;
        stream.set_read_timeout(Some(std::time::Duration::from_secs(10)))?;
        let (Seat { game, session, .. }, visitor) = (seat, self.new_address());
        let headers =
            format!("host: {host}\r\nx-forwarded-for: {visitor}\r\ncookie: chancery={session}");
        stream.write_all(
            format!("GET /games/{game}/feed?wait=yes HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes(),
        )?;
        Ok(BufReader::new(stream))
    }

    pub fn send_json(&self, seat: &Seat) -> Result<()> {
        let body = json!({ "phase": seat.phase, "orders": seat.orders, "replace": true });
        let url = format!("{}/api/v1/games/{}/orders", self.url, seat.game);
        let request = self
            .visit(self.agent.post(url), seat)
            .content_type("application/json");
        request.send(body.to_string())?.body_mut().read_to_vec()?;
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
