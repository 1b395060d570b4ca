//! Every technique is sound: whatever it deduces, at any stage of a puzzle, agrees with the solution.

use super::*;
use crate::puzzle::generate::{Random, solved_grid};
use crate::puzzle::solve::sudoku::geometry::Geometry;
use crate::puzzle::solve::sudoku::grade::{CLASSIC, grade};
use crate::puzzle::solve::sudoku::sets::WideSet;
use crate::puzzle::solve::sudoku::solve;
use crate::puzzle::solve::sudoku::tests::dug;
use crate::puzzle::{Houses, Sudoku, SudokuGrid, Variant};

/// Generated puzzles, with the rating and the last of the techniques that each needs.
const PUZZLES: &[(&str, u32, &str)] = &[
    ("400005698501006340009340001100003204938004005742850006000060850005000060690530027", 15, "hidden single"),
    ("000000407009005000758020000000000890005406010006301700030060004060000080000900031", 17, "pointing"),
    ("000001000090800006030026010500900002600050008000000730208000000000007400970000050", 20, "hidden pair"),
    ("320000000050004000109000007200600100500020068000030400600370201000400000010000503", 25, "hidden triple"),
    ("000800700030002060800170000000020006005000340302900070000000030000006107074001090", 28, "claiming"),
    ("903000000002007801000405030000000058700000260000820003257000600000090000300000020", 30, "naked pair"),
    ("090000100705281609002900387000090850080005400520308001050060700900070010070029504", 32, "X-wing"),
    ("003000402920000807705000000600001000000090040031820000062030000000000010084610005", 34, "hidden pair"),
    ("005040000800070090000000602006800100050007000310050000090004070501030000000000906", 36, "naked triple"),
    ("100000009000482000008100000000564000470000030010200800006000000000300760800015400", 38, "swordfish"),
    ("030000000000072000098000001049000030300009600006801904060400000000026047087003060", 40, "hidden triple"),
    ("604009700000000500090070000080105000009030000070004902067020400000703050008000003", 41, "two strong links"),
    ("001040003500000007709600100006050000050000801870001000000006714102370500000509630", 42, "XY-wing"),
    ("000000000700000041102007600300904000005020000010000070003001200020030004001280309", 43, "two strong links"),
    ("100900030002500900703010002004000000001200060800006090020300000000000007080150020", 44, "XYZ-wing"),
    ("000400150000000080000030670009800000146000000005701000050008400703104500400092000", 45, "unique loop"),
    ("610000070000000020002006000309400012008002090004007600000000069007900804900080030", 46, "unique loop"),
    ("000000500200900000090067030005000600000805009700000200000090070038040020050006000", 47, "unique loop"),
    ("000020000060500010000009008004050900600040102780000000070213000820007000100000090", 50, "naked quad"),
    ("300400905009680040050002000000007090700040021004000500060000000000950300000020070", 52, "jellyfish"),
    ("200003000000560000746008003070625000500000009030000040010037400900000080000000200", 54, "three strong links"),
    ("730001000009002000000094051001080000007000920000700000800000213000000000900530807", 55, "almost locked set"),
    ("035010970000090050000030200000500006041000000000000100074000508000600000019407300", 56, "bivalue grave"),
    ("106700000070003801080095400000600003012000000500000604007080500000030700051000008", 57, "bivalue grave"),
    ("000000050100000067083000002072000005054709000008002006000150073000007600000986020", 64, "almost locked set"),
    ("400003605008900000006000070900010200060007400000000007009035006040700058850000000", 67, "XY-loop"),
    ("000005060806293000013000700100000900000000000094800003609140000000027000200900010", 72, "chain"),
    ("070001504000030000800000006500700200001240059980000007048006700000010040607900000", 77, "Nishio"),
    ("090000003082070000300580000057400009000957000000300200021030800000060400000100007", 83, "forcing chains"),
    ("070008340000000082004000609009100000100400008000006007060001000000350000703080490", 88, "forcing net"),
];

fn classic_sheet<'a, C: CellSet>(geometry: &'a Geometry<C>, givens: &str) -> Sheet<'a, C> {
    let sudoku = Sudoku::new(Houses::CLASSIC, SudokuGrid::parse(givens).unwrap());
    Sheet::new(geometry, sudoku.givens().digits(), solve(&sudoku, 0).first().unwrap().digits())
}

/// The states in which a puzzle first needs each of its techniques.
fn stages<C: CellSet>(start: Sheet<C>) -> Vec<Sheet<C>> {
    let mut solver = Solver::new(start, &BY_RATING);
    let (mut stages, mut used) = (Vec::new(), Vec::new());
    loop {
        let before = solver.sheet.clone();
        let Some(index) = solver.step() else { return stages };
        if !used.contains(&index) {
            used.push(index);
            stages.push(before);
        }
    }
}

/// How many deductions a technique makes at these stages, all of which must be true.
fn sound_deductions<C: CellSet>(technique: &Technique, stages: &[Sheet<C>]) -> usize {
    let mut found = 0;
    // The slowest techniques find something at almost any stage.
    for sheet in stages.iter().step_by(if technique.tenths >= 70 { 10 } else { 1 }) {
        // Chains look only at assumptions that the answers call wrong. With other answers they look at right ones.
        let misled = sheet.with_other_answers();
        for deduction in [sheet, &misled].into_iter().flat_map(|sheet| technique.deductions(sheet)) {
            assert!(deduction.is_right(sheet), "{} {}: {deduction:?}", technique.name, technique.tenths);
            found += 1;
        }
    }
    found
}

#[test]
fn every_technique_finds_things_and_all_are_true() {
    let stages: Vec<_> = PUZZLES.iter().flat_map(|(givens, ..)| stages(classic_sheet(&CLASSIC, givens))).collect();
    for technique in &TECHNIQUES {
        let (is_for_variants, found) = (matches!(technique.method, CommonPeers), sound_deductions(technique, &stages));
        assert_eq!(found == 0, is_for_variants, "{} {}", technique.name, technique.tenths);
    }
}

#[test]
fn techniques_are_true_in_other_houses() {
    let (diagonal, jigsaw) = (Some(Variant::Diagonal), Some(Variant::Jigsaw));
    let shapes =
        [("3x2", diagonal, 12), ("3x2", jigsaw, 12), ("2x4", None, 6), ("3x3", diagonal, 1), ("3x3", jigsaw, 2)];
    let mut found = [0; TECHNIQUES.len()];
    for (box_size, variant, count) in shapes {
        for seed in 0..count {
            let mut random = Random::new(&[seed]);
            let (houses, solution) = solved_grid(box_size.parse().unwrap(), variant, &mut random);
            let wide = Geometry::<WideSet>::new(&houses);
            let mut cells = Vec::from_iter(0..solution.len());
            random.shuffle(&mut cells);
            let stages = stages(Sheet::new(&wide, &dug(&houses, &solution, cells), &solution));
            for (technique, found) in TECHNIQUES.iter().zip(&mut found) {
                *found += sound_deductions(technique, &stages);
            }
        }
    }
    // Quads are too rare for those few puzzles, so the classic ones go through the wide geometry as well.
    let wide = Geometry::<WideSet>::new(&Houses::CLASSIC);
    let stages: Vec<_> = PUZZLES.iter().flat_map(|(givens, ..)| stages(classic_sheet(&wide, givens))).collect();
    for (technique, found) in TECHNIQUES.iter().zip(&mut found) {
        if matches!(technique.method, NakedSubset(4) | HiddenSubset(4) | Fish(4)) {
            *found += sound_deductions(technique, &stages);
        }
    }
    let unused: Vec<_> = TECHNIQUES.iter().zip(found).filter(|&(_, found)| found == 0).map(|(it, _)| it.name).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn a_puzzle_is_rated_by_its_hardest_step_in_either_geometry() {
    let wide = Geometry::<WideSet>::new(&Houses::CLASSIC);
    for &(givens, tenths, hardest) in PUZZLES {
        let tuned = grade(classic_sheet(&CLASSIC, givens));
        assert_eq!((tuned.tenths, tuned.techniques.last()), (tenths, Some(&hardest)), "{givens}");
        assert_eq!(grade(classic_sheet(&wide, givens)), tuned, "{givens}");
    }
}
