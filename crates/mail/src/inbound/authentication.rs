//! What the receiving server found of a message's sender (RFC 8601).

/// One `Authentication-Results` header.
struct Findings {
    /// Who made it. Microsoft's names nobody.
    server: Option<String>,
    /// Such as `dmarc=fail`.
    results: Vec<String>,
}

impl Findings {
    fn parse(header: &str) -> Self {
        let mut depth = 0_usize;
        let is_outside_comment = |&it: &char| {
            depth += usize::from(it == '(');
            let is_outside = depth == 0;
            depth = depth.saturating_sub(usize::from(it == ')'));
            is_outside
        };
        let text = String::from_iter(header.chars().filter(is_outside_comment)).to_lowercase();
        let text = Vec::from_iter(text.split('=').map(str::trim)).join("=");
        let parts = text
            .split(';')
            .filter_map(|part| part.split_whitespace().next());
        let results = Vec::from_iter(parts.map(str::to_owned));
        let server = results
            .first()
            .filter(|result| !result.contains('='))
            .cloned();
        Self { server, results }
    }

    fn has(&self, result: &str) -> bool {
        self.results.iter().any(|it| it == result)
    }

    /// `icloud.com`, of `dmarc.icloud.com`.
    fn domain(&self) -> Option<&str> {
        Some(self.server.as_ref()?.split_once('.')?.1)
    }
}

/// Whether `From` failed its checks. The first of `headers` is the receiving server's own. A sender
/// can add others, so a pass counts only under that server's name, which it removes from what it
/// is sent.
pub fn has_failed<'a>(headers: impl Iterator<Item = &'a str>) -> bool {
    let all = Vec::from_iter(headers.map(Findings::parse));
    let Some(own) = all.first() else {
        return false;
    };
    let says = |result| {
        own.has(result)
            || all.iter().any(|findings| {
                findings.server.is_some() && findings.server == own.server && findings.has(result)
            })
    };
    let is_sibling = |findings: &Findings| {
        findings.domain().is_some_and(|text| text.contains('.'))
            && findings.domain() == own.domain()
    };
    let is_vouched_for = says("dmarc=pass") || says("dkim=pass") || says("spf=pass");
    says("dmarc=fail")
        || all.iter().any(|findings| {
            is_sibling(findings) && findings.has("dmarc=fail") && !says("dmarc=pass")
        })
        || (!is_vouched_for && (says("spf=fail") || says("dkim=fail")))
}

#[test]
fn only_the_receiving_servers_word_counts() {
    let cases: [(&[&str], bool); 9] = [
        (&[], false),
        (
            &["mx.example.org; spf=pass smtp.mailfrom=x.example; dmarc=fail (p=NONE)"],
            true,
        ),
        (
            &["spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=a.example; dkim=none"],
            true,
        ),
        (
            &["mx.example.org; spf=fail; dkim=pass header.d=a.example; dmarc=pass"],
            false,
        ),
        (
            &[
                "mx.example.org; spf = fail (a; dkim=pass )",
                "other.example; dmarc=pass",
            ],
            true,
        ),
        (
            &[
                "mx.example.org; dmarc=pass",
                "relay.example.net; dmarc=fail",
            ],
            false,
        ),
        (
            &[
                "bimi.example.org; bimi=skipped",
                "dmarc.example.org; dmarc=fail",
            ],
            true,
        ),
        (
            &["mx.example.org; spf=fail", "mx.example.org; dkim=pass"],
            false,
        ),
        (&["mx.example.org; spf=none; dkim=none; dmarc=none"], false),
    ];
    for (headers, fails) in cases {
        assert_eq!(has_failed(headers.iter().copied()), fails, "{headers:?}");
    }
}
