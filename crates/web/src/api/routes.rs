//! Every route of the API.

use super::*;
use crate::limits::Load::{Browsing, Heavy, Proving, Trying};
use crate::route::Handler::{Game, Invited, Site, Zine};
use crate::route::Right::*;
use crate::route::Route;

pub fn all() -> Vec<Route> {
    [of_the_site(), of_a_game()].concat()
}

fn of_the_site() -> Vec<Route> {
    let post = |path, action| Route::post(path, Anyone, Site(action));
    let browse = |path, page| Route::get(path, Anyone, page).load(Browsing);
    vec![
        Route::get("/api/v1/openapi.json", Anyone, Site(description)),
        browse("/api/v1/variants", Site(stateless::variants)),
        browse(
            "/api/v1/variants/{variant}/board",
            Site(board::variant_board),
        ),
        post("/api/v1/prove", prove::prove).load(Proving),
        post("/api/v1/advise", advise::advise).load(Proving),
        post("/api/v1/adjudicate", stateless::adjudicate).load(Trying),
        post("/api/v1/legal-orders", stateless::legal_orders).load(Trying),
        Route::get("/api/v1/games", Anyone, Site(games::list)),
        Route::post("/api/v1/games", Account, Site(games::create)),
        browse("/api/v1/zines", Site(library::zines)),
        browse("/api/v1/zines/{zine}/issues", Zine(library::issues)),
        browse("/api/v1/zines/{zine}/issues/{number}", Zine(library::issue)),
        browse("/api/v1/records/games", Site(library::games_on_record)),
        browse(
            "/api/v1/records/games/{name}",
            Site(library::game_on_record),
        ),
        browse("/api/v1/records/players/{name}", Site(library::player)),
        browse("/api/v1/records/ratings", Site(library::ratings)),
        browse("/api/v1/records/directory", Site(library::directory)),
        browse("/api/v1/records/contests", Site(library::contests)),
        browse(
            "/api/v1/records/tournaments/{name}",
            Site(library::tournament),
        ),
        browse("/api/v1/records/polls/{name}", Site(library::poll)),
    ]
}

fn of_a_game() -> Vec<Route> {
    let get = |path, right, page| Route::get(path, right, Game(page));
    let post = |path, right, action| Route::post(path, right, Game(action));
    vec![
        get("/api/v1/games/{game}", Anyone, games::show),
        get("/api/v1/games/{game}/board", Anyone, board::game_board).load(Browsing),
        get("/api/v1/games/{game}/rules", Anyone, games::rules),
        get("/api/v1/games/{game}/position", Anyone, games::position),
        get("/api/v1/games/{game}/legal-orders", Anyone, games::legal),
        get(
            "/api/v1/games/{game}/reports/{report}",
            Anyone,
            games::report,
        ),
        get("/api/v1/games/{game}/map.png", Anyone, games::map).load(Heavy),
        get("/api/v1/games/{game}/map.svg", Anyone, games::drawing),
        get("/api/v1/games/{game}/saved-game", Anyone, games::saved_game).load(Heavy),
        get("/api/v1/games/{game}/review", Anyone, games::review).load(Proving),
        get("/api/v1/games/{game}/press", Anyone, seat::all_press),
        get("/api/v1/games/{game}/bourse", Anyone, seat::bourse),
        get("/api/v1/games/{game}/staff", Anyone, seat::staff),
        get("/api/v1/games/{game}/actions", Anyone, follow::actions),
        get("/api/v1/games/{game}/events", Anyone, follow::events),
        Route::post("/api/v1/games/{game}/join", Account, Invited(join::join)),
        post("/api/v1/games/{game}/actions", Account, acting::act),
        post("/api/v1/games/{game}/delete", Actor, acting::delete),
        get("/api/v1/games/{game}/seat", Insider, seat::seat),
        get("/api/v1/games/{game}/orders", Insider, play::on_file),
        get(
            "/api/v1/games/{game}/orders/history",
            Insider,
            play::history,
        ),
        post("/api/v1/games/{game}/orders", Actor, play::submit),
        post("/api/v1/games/{game}/orders/check", Actor, play::check).load(Trying),
        post("/api/v1/games/{game}/ready", Actor, play::ready),
        post("/api/v1/games/{game}/press", Account, play::press),
        post("/api/v1/games/{game}/vote", Actor, play::vote),
        get("/api/v1/games/{game}/letters", Insider, letters::letters),
        post("/api/v1/games/{game}/letters", Actor, letters::write),
        get(
            "/api/v1/games/{game}/conversations",
            Insider,
            letters::conversations,
        ),
        post("/api/v1/games/{game}/read", Actor, letters::mark_read),
        get("/api/v1/games/{game}/desk", Staff, desk::desk),
        get("/api/v1/games/{game}/desk/preview", Staff, desk::preview),
        get("/api/v1/games/{game}/desk/export", Staff, desk::export).load(Heavy),
        post("/api/v1/games/{game}/judge", Gamesmaster, play::judge),
    ]
}
