//! Elo, its error and the log-likelihood ratio, against results that other runners published.

use assay_arena::{EloModel, Pentanomial, Sprt};

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn published_tests_agree_to_within_five_hundredths() {
    let folder = std::env::var("ASSAY_REFERENCE_DATA").expect("ASSAY_REFERENCE_DATA is set");
    let text = std::fs::read_to_string(format!("{folder}/engine/sprt.tsv")).unwrap();
    assert!(text.lines().count() > 10);
    for row in text.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let counts: Vec<u32> = fields[1].split(',').map(|count| count.parse().unwrap()).collect();
        let results = Pentanomial(counts.try_into().unwrap());
        let model = if fields[2] == "logistic" { EloModel::Logistic } else { EloModel::Normalized };
        let [elo0, elo1, elo, error, llr] =
            [3, 4, 5, 6, 7].map(|i| fields[i].parse::<f64>().unwrap());
        let found = results.elo().unwrap();
        let ours = [found.elo, found.error95.unwrap(), Sprt::new(elo0, elo1, model).llr(&results)];
        println!("{ours:.3?} for {row}");
        for (ours, theirs) in ours.into_iter().zip([elo, error, llr]) {
            assert!((ours - theirs).abs() <= 0.05, "{ours} in {row}");
        }
    }
}
