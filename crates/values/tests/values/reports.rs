//! Saved fits, tables and the page.

use assay_values::{PlotKind, Settings, Term, VariantFit, to_csv, to_html, to_svg, to_text};
use fastrand::Rng;

use crate::games::{fit, settings, simulated, snapshots};

fn full_fit() -> VariantFit {
    let settings = settings(|it| {
        it.snapshots = snapshots("random,end-1");
        it.terms = Term::all().collect();
        it.sweep = Settings::SWEEP.into();
        it.calibrate = true;
    });
    fit(simulated(3000, true, &mut Rng::with_seed(1)), &settings)
}

#[test]
fn a_saved_fit_reads_back() {
    let fit = full_fit();
    let line = serde_json::to_string(&fit).unwrap() + "\n";
    assert_eq!(VariantFit::read_saved(&line.repeat(2)).unwrap(), [fit.clone(), fit]);
}

#[test]
fn the_first_saved_format_is_still_read_and_a_newer_one_refused() {
    let saved = include_str!("../fixtures/fit-v1.json");
    let fit = VariantFit::read_saved(saved).unwrap().remove(0);
    assert!((fit.fits[0].terms[&Term::PAWN].elo - 120.412).abs() < 1e-3);
    let newer = VariantFit::read_saved(&saved.replace("\"version\":1", "\"version\":2"));
    assert!(newer.unwrap_err().to_string().contains("format version 2"));
}

#[test]
fn the_page_holds_every_plot_and_keeps_names_as_text() {
    let mut fit = full_fit();
    fit.settings.filter.termination = Some("<script>".to_owned());
    let page = to_html(&[fit], &["<img src=x>.pgn".to_owned()]);
    for plot in ["by snapshot", "by rating floor", "held-out games\"", "Pawns of ", "Passed pawns"]
    {
        assert!(page.contains(plot), "{plot}");
    }
    for unwanted in ["<script", "<img", "href=", "url(", "NaN", "inf"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn tables_agree_with_the_fit() {
    let fits = [full_fit()];
    let pawn = fits[0].fits[0].terms[&Term::PAWN];
    let text = to_text(&fits);
    let row = text.lines().find(|line| line.starts_with("  pawn")).unwrap();
    assert_eq!(row.split_whitespace().nth(1).unwrap(), format!("{:.1}", pawn.elo));
    let [low, high] = pawn.clustered.unwrap().elo_interval;
    assert!(row.contains(&format!("{low:.1} to {high:.1}")));
    assert!(text.contains("No king: it is constant"));

    let csv = to_csv(&fits);
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    let pawns: Vec<_> = records.filter(|record| &record[4] == "pawn").collect();
    assert_eq!(pawns.len(), fits[0].fits.len() + fits[0].sweep.len());
    assert_eq!(pawns[0][5].parse(), Ok(pawn.estimate));
}

#[test]
fn a_pawn_below_zero_is_remarked_on() {
    let is_remarked =
        |games: &str| to_text(&[fit(games, &Settings::default())]).contains("pawn is below zero");
    let games = simulated(2000, true, &mut Rng::with_seed(1));
    let reversed = games.replace("1-0", "won").replace("0-1", "1-0").replace("won", "0-1");
    assert!(!is_remarked(&games));
    assert!(is_remarked(&reversed));
}

#[test]
fn a_pawn_that_only_the_players_put_in_doubt_is_remarked_on() {
    let mut fits = [fit(simulated(2000, true, &mut Rng::with_seed(1)), &Settings::default())];
    assert!(!to_text(&fits).contains("mean little"));

    let pawn = fits[0].fits[0].terms.get_mut(&Term::PAWN).unwrap();
    pawn.clustered.as_mut().unwrap().p = 0.1;
    assert!(to_text(&fits).contains("Pawn units mean little"));
}

#[test]
fn variants_and_speeds_are_plotted_side_by_side_with_their_games() {
    let mut rng = Rng::with_seed(2);
    let mut tagged = |count, tag: &str| {
        simulated(count, true, &mut rng).replace("[Result", &format!("[{tag}]\n[Result"))
    };
    let standard = tagged(900, "TimeControl \"60+0\"") + &tagged(700, "TimeControl \"300+2\"");
    let atomic = tagged(800, "Variant \"Atomic\"");
    let fits = [standard, atomic].map(|games| fit(games, &settings(|it| it.by_speed = true)));

    for (kind, labels) in [
        (PlotKind::Variant, [">Standard<", ">1,600<", ">Atomic<", ">800<"]),
        (PlotKind::Speed, [">bullet<", ">900<", ">blitz<", ">700<"]),
    ] {
        let svg = to_svg(&fits, Some(kind), &[Term::PAWN]).unwrap();
        assert!(labels.iter().all(|label| svg.contains(label)), "{svg}");
    }
}

#[test]
fn many_snapshots_make_a_curve_and_no_more_series_than_colours() {
    let many = snapshots("ply-0,ply-1,ply-2,ply-3,end-0,end-1,random,part-1/2");
    let games = simulated(3000, true, &mut Rng::with_seed(1));
    let fits = [fit(games, &settings(|it| it.snapshots = many))];

    assert!(to_svg(&fits, None, &[]).unwrap().contains("Value in Elo by ply"));
    let by_snapshot = to_svg(&fits, Some(PlotKind::Snapshot), &[Term::PAWN]).unwrap();
    assert!(by_snapshot.contains("6 of 8 snapshots") && by_snapshot.contains("ply-0, 3,000 games"));
    assert_eq!(by_snapshot.matches("<title>Pawn").count(), 6);
    assert_eq!(to_svg(&fits, Some(PlotKind::Variant), &[]), None);
}

#[test]
fn a_floor_with_a_handful_of_games_leaves_the_scale_alone() {
    let games = simulated(20_000, true, &mut Rng::with_seed(1));
    let rules = |floors: &[u16]| {
        let fitted = fit(&games, &settings(|it| it.sweep = floors.into()));
        assert_eq!(fitted.sweep.len(), floors.len());
        let svg = fitted.plot_by_rating_floor(&[Term::PAWN]).unwrap();
        let rules = svg.split("<text").filter(|text| text.contains("anchor=\"end\""));
        rules.map(str::to_owned).take(3).collect::<Vec<_>>()
    };
    assert_eq!(rules(&[1400, 1600]), rules(&[1400, 1600, 2245]));
}
