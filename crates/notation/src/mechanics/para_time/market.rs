//! The words for money, and for what players do with it.

use chancery_game::mechanics::{Bargain, Deal, Piece, Special, Tenure};
use chancery_judge::{PhaseKind, Power};

use crate::mechanics::{Form, Terms};

pub(crate) const DEMOBILIZE: Form = Form {
    phrases: &[
        "demobilize|demobilise|demob UNIT",
        "UNIT demobilizes|demobilises|demobilize|demobilise|demob",
    ],
    season: Some(PhaseKind::Movement),
    order: |terms| Some(Special::Demobilize(terms.piece()?)),
};

const fn form(phrases: &'static [&'static str], order: fn(Terms) -> Option<Special>) -> Form {
    Form {
        phrases,
        season: None,
        order,
    }
}

const fn in_moves(form: Form) -> Form {
    Form {
        season: Some(PhaseKind::Movement),
        ..form
    }
}

fn bargain(terms: Terms, half: fn(Bargain) -> Deal, tenure: Tenure) -> Option<Special> {
    Some(Special::Deal(half(Bargain {
        piece: terms.piece()?,
        with: terms.power?,
        price: terms.sum.unwrap_or(0),
        tenure,
    })))
}

pub(crate) const FORMS: &[Form] = &[
    in_moves(form(
        &[
            "foreign? trade SUM POWER",
            "foreign? trade POWER SUM",
            "pay|send|give SUM POWER as|in foreign? trade",
        ],
        |terms| {
            let (to, credits) = (terms.power?, terms.sum?);
            Some(Special::Deal(Deal::Trade { to, credits }))
        },
    )),
    form(
        &[
            "pay|give|lend|repay|send SUM POWER",
            "pay|give|lend|repay|send POWER SUM",
        ],
        |terms| {
            let (to, credits) = (terms.power?, terms.sum?);
            Some(Special::Deal(Deal::Pay { to, credits }))
        },
    ),
    form(
        &[
            "salvage PIECE",
            "sell PIECE to|for the? gamesmaster|gm|salvage",
        ],
        |terms| Some(Special::Deal(Deal::Salvage(terms.piece()?))),
    ),
    form(
        &[
            "sell|lend PIECE POWER for SUM",
            "give|lend|return PIECE POWER",
        ],
        |terms| bargain(terms, Deal::Offer, Tenure::Sale),
    ),
    form(
        &[
            "buy|borrow PIECE from POWER for SUM",
            "accept|borrow PIECE from POWER",
        ],
        |terms| bargain(terms, Deal::Accept, Tenure::Sale),
    ),
    in_moves(form(
        &[
            "rent|hire DEVICE from POWER for SUM",
            "rent|hire DEVICE from POWER",
        ],
        |terms| bargain(terms, Deal::Accept, Tenure::Rental),
    )),
    in_moves(form(
        &["rent out? DEVICE POWER for SUM", "rent out? DEVICE POWER"],
        |terms| bargain(terms, Deal::Offer, Tenure::Rental),
    )),
    form(
        &[
            "auction PIECE for|from|reserve at? least? SUM",
            "auction PIECE",
        ],
        |terms| {
            let (piece, reserve) = (terms.piece()?, terms.sum.unwrap_or(0));
            Some(Special::Deal(Deal::Auction { piece, reserve }))
        },
    ),
    form(&["bid SUM for|on PIECE"], |terms| {
        let (piece, credits) = (terms.piece()?, terms.sum?);
        Some(Special::Deal(Deal::Bid { piece, credits }))
    }),
    // What is left of a deal must not pass for prose, or for the order of its unit.
    form(
        &[
            "sell|buy|give|lend|accept|borrow|rent|hire|bid PIECE",
            "pay|lend|repay|trade|bid NUMBER",
            "pay|repay POWER",
        ],
        |_| None,
    ),
];

pub(crate) fn words<'a>(
    deal: Deal,
    piece: impl Fn(Piece) -> String,
    name: impl Fn(Power) -> &'a str,
) -> String {
    let bargain = |verb, preposition, bargain: Bargain| {
        let price = (bargain.price > 0).then(|| format!(" for {}", bargain.price));
        let (piece, party) = (piece(bargain.piece), name(bargain.with));
        format!(
            "{verb} {piece} {preposition} {party}{}",
            price.unwrap_or_default()
        )
    };
    match deal {
        Deal::Pay { to, credits } => format!("Pay {credits} to {}", name(to)),
        Deal::Trade { to, credits } => format!("Trade {credits} with {}", name(to)),
        Deal::Salvage(it) => format!("Salvage {}", piece(it)),
        Deal::Offer(it) if it.tenure == Tenure::Rental => bargain("Rent", "to", it),
        Deal::Accept(it) if it.tenure == Tenure::Rental => bargain("Rent", "from", it),
        Deal::Offer(it) if it.price == 0 => bargain("Give", "to", it),
        Deal::Accept(it) if it.price == 0 => bargain("Accept", "from", it),
        Deal::Offer(it) => bargain("Sell", "to", it),
        Deal::Accept(it) => bargain("Buy", "from", it),
        Deal::Auction {
            piece: it,
            reserve: 0,
        } => format!("Auction {}", piece(it)),
        Deal::Auction { piece: it, reserve } => {
            format!("Auction {} for at least {reserve}", piece(it))
        }
        Deal::Bid { piece: it, credits } => format!("Bid {credits} for {}", piece(it)),
    }
}
