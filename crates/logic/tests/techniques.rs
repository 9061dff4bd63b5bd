//! One worked position for each technique, and for each of its forms.

use ninefold_core::Grid;
use ninefold_logic::{Position, Technique};

/// The simplest instance of `technique` must place (`r1c2=5`) or remove (`r1c2-5`) exactly this.
#[track_caller]
fn check(technique: Technique, grid: &str, expected: &str) {
    let position = Position::new(&grid.parse().unwrap()).unwrap();
    let step = position.find(technique).expect("the technique applies");
    let placed = step.placement().map(|placed| format!("{}={}", placed.cell, placed.digit));
    let removed = step.eliminations().map(|gone| format!("{}-{}", gone.cell, gone.digit));
    assert_eq!(placed.into_iter().chain(removed).collect::<Vec<_>>().join(" "), expected);
    assert_eq!(step.technique(), technique);
}

macro_rules! cases {
    ($($(#[$doc:meta])* $name:ident: $technique:ident => $expected:literal in $grid:literal;)*) => {$(
        $(#[$doc])*
        #[test]
        fn $name() {
            check(Technique::$technique, $grid, $expected);
        }
    )*};
}

cases! {
    /// Box 2 has one empty cell.
    last_value: LastValue => "r2c6=9" in
    "61428539728367.514597341862......72.76..52938.2..........826......594....4.7136..";

    /// Box 5 has one place for 9.
    hidden_single: HiddenSingle => "r6c6=9" in
    "624957.8..8.1.296519586..7..586..749.697...18..1.8..269....865.83657..9.5...9683.";

    /// r5c2 sees every digit but 6.
    naked_single: NakedSingle => "r5c2=6" in
    "..8.......3481.5.2..6......3.24.5...8.57.12.4.49.8265.2536479186871..425491528..6";

    /// Box 8's 4 is in column 5, which leaves box 2 one place for it.
    direct_pointing: DirectPointing => "r1c4=4" in
    "728..6351.1.527698695183724.76852.39832.6.5.795.73.862.6.2.8.7554.67.2832873.5..6";

    /// Box 6's 7 is in column 9.
    pointing: Pointing => "r9c9-7" in
    "4697312587834526..1259867432.456.83.6.78.34.53581.496.93124.5.657261.3.48463.51..";

    /// Column 6's 4 is in box 5, which leaves column 4 one place for it.
    direct_claiming: DirectClaiming => "r1c4=4" in
    "728..6351.1.527698695183724.76852.39832.6.5.795.73.862.6.2.8.7554.67.2832873.5..6";

    /// Row 9's 6 is in box 9.
    claiming: Claiming => "r7c9-6" in
    "4732859616259143878916732452.943157.714..2.3935.79.4125.214.79.9....7124147.29.5.";

    /// r1c7 and r3c9 hold only 3 and 4.
    naked_pair: NakedPair => "r3c7-3 r3c7-4" in
    "76251..894938...155819...7.6247958313586219479173..5268794361522351.9.6.14625..9.";

    /// 1 and 4 fill r9c3 and r9c7, which leaves row 9 one place for 8.
    direct_hidden_pair: DirectHiddenPair => "r9c1=8" in
    "153476928489523617672918534947135286...749351315682749.3..91....9...4..3...3.7.9.";

    /// In column 2, 2 and 9 fit only in r2c2 and r8c2.
    hidden_pair: HiddenPair => "r2c2-3" in
    "17.8564.9..8741.56..4392781.471.96.5..92.5174.1.674.987..418962..1563847486927513";

    /// r2c2, r2c4 and r2c6 hold only 4, 7 and 9.
    naked_triple: NakedTriple => "r2c3-7 r2c3-9 r2c9-9" in
    "68.2..41.....8.65.45.631.7892.54.781......34..4871..9681.36..277.....13.235179864";

    /// 1, 3 and 9 fill r7c1, r7c3 and r8c3, which leaves box 7 one place for 4.
    direct_hidden_triple: DirectHiddenTriple => "r8c2=4" in
    ".9.....54....487.14..1...32.1.4.73.8....8..159.8.51.47.2....486....1.573....34129";

    /// In row 2, 1, 2 and 3 fit only in r2c1, r2c3 and r2c9.
    hidden_triple: HiddenTriple => "r2c3-7 r2c3-9 r2c9-9" in
    "68.2..41.....8.65.45.631.7892.54.781......34..4871..9681.36..277.....13.235179864";

    /// Columns 1 and 8 have 1 only in rows 2 and 8.
    x_wing: XWing => "r2c3-1 r2c9-1" in
    "..536148..6.7845..84.92576.25964713831785294648619327553.47689...85396.4694218357";

    /// r6c2, r6c4, r6c5 and r6c6 hold only 4, 6, 7 and 8.
    naked_quad: NakedQuad => "r6c1-4 r6c1-6 r6c1-7 r6c7-6 r6c7-8 r6c8-6 r6c8-8" in
    ".16...9.8....51..........7.89.1.3..73..59.4....2.......5.4....3........62...3574.";

    /// In row 6, 1, 3, 5 and 9 fit only in r6c1, r6c7, r6c8 and r6c9.
    hidden_quad: HiddenQuad => "r6c1-4 r6c1-6 r6c1-7 r6c7-6 r6c7-8 r6c8-6 r6c8-8" in
    ".16...9.8....51..........7.89.1.3..73..59.4....2.......5.4....3........62...3574.";

    /// Columns 3, 4 and 6 have 4 only in rows 2, 4 and 8.
    swordfish: Swordfish => "r8c1-4" in
    "84.3..6...3..2.8...1.7.8.4329..763811789.3.6..631827...518.79...2..3.178.8.2194..";

    /// r5c8, r5c4, r6c5 and r7c5 alternate between 2 and 3.
    remote_pair: RemotePair => "r7c8-3" in
    "794582316235169784186.4.5..423976851968.514.75718.496.64...81.585.61.24.312495678";

    /// The 1s of rows 1 and 6 have their bases in column 4, and tips at r1c8 and r6c7.
    skyscraper: Skyscraper => "r3c7-1 r4c8-1" in
    "328.957.41647832955792.4.3.74392.5..812456973956.37.42287349651631572489495...327";

    /// The 3s of row 4 and column 7 meet in box 6, with tips at r4c6 and r3c7.
    two_string_kite: TwoStringKite => "r3c6-3" in
    "536294187148.7.9..792.8..4546.9..87.879.6...432.847..92846397519174582366537..498";

    /// The pivot r8c8 forces an 8 into r7c7 or r8c4.
    xy_wing: XyWing => "r7c4-8" in
    "825136..9976284315134.9.6824123589677634192585986721343.7.21.962.9.635.16.194..23";

    /// The 4s of row 9 and box 3 meet in column 8, with tips at r9c1 and r3c7.
    turbot_fish: TurbotFish => "r3c1-4" in
    ".1.8.93.663.147..2.8.3.6.17.6.284735348765291.2.931.6..9.67352.253418679.765921.3";

    /// Box 3 has 5 only in row 3 and column 9; row 5 has it only in r5c2 and r5c9.
    empty_rectangle: EmptyRectangle => "r3c2-5" in
    "6...7.4811...4.69.9...6...38..63.9..2.6.8.34.379524816562418739798253164431796..8";

    /// The pivot r3c8 is 2, or forces a 2 into r2c9 or r6c8.
    xyz_wing: XyzWing => "r1c8-2" in
    ".83.716.9.1.689.3.69..53..14723981658365124971597643..361.27...725.46.13948135276";

    /// r6c2 and r9c5 hold 4 and 5, and each sees one of row 2's two 5s.
    w_wing: WWing => "r9c2-4" in
    "3.2.745.61.68.2347.74.362.9618725493723469851..9318762935281674..7..31252.1..7938";

    /// Of r7c4, r7c8, r8c4 and r8c8, only the first has more than 2 and 8.
    unique_rectangle_type_1: UniqueRectangle => "r7c4-2 r7c4-8" in
    "6324..8197481..653915638742863.1.274491...365527346198379..14.6154.639.7286..4531";

    /// r7c1, r7c4, r8c1 and r8c4 hold 1 and 9, and the only extra is 6.
    unique_rectangle_type_2: UniqueRectangle => "r1c4-6 r7c6-6" in
    "7.1.5...4.9.413.76.647.85.1429371..5....6.417617845..3.53.8.7.2.42..7.588765..1.9";

    /// The extras of r1c2 and r2c2 make a pair 28 with r7c2.
    unique_rectangle_type_3_naked: UniqueRectangle => "r6c2-2" in
    "5...24..14..1.85.9.1.5.3.24.48.51963391486752...3..418..46351979..817246167.4.385";

    /// In column 7, 7 and 8 fit only in r2c7 and the roof, r7c7 and r8c7.
    unique_rectangle_type_3_hidden: UniqueRectangle => "r2c7-9" in
    "68..7....45.1.2...127.9.4.5968.3.124274618359531249678.1..5.....95.....334....5..";

    /// The roof, r1c7 and r1c8, has row 1's only 9s.
    unique_rectangle_type_4: UniqueRectangle => "r1c7-8 r1c8-8" in
    "364..5..72.9.37...1.79.4.3.673512..49483765..521498376.1.7.3.59.9..517.3735249168";

    /// Only the 6 in r4c3 keeps the grid from a grave.
    bug_type_1: Bug => "r4c3-8 r4c3-9" in
    "74395861259214678386137259437...14..4....93711..4378..237815946915764238684293157";

    /// The only extras are the 9s in r1c5 and r7c6, so one of those is true.
    bug_type_2: Bug => "r1c6-9 r2c6-9 r7c5-9 r9c5-9" in
    "346...81.821.4.5.65976182437348619529852746311629354..218...7.44791..3.56534.712.";

    /// The extras 2 and 8 make a naked quad with r8c8, r8c9 and r9c8.
    bug_type_3: Bug => "r7c9-2 r9c7-8" in
    "614385297395.1.486287649351739521...4569781..82143657954819.....62.53....73.64..5";

    /// The cells with extras, r2c3 and r2c9, have row 2's only 3s.
    bug_type_4: Bug => "r2c3-2 r2c9-9" in
    "..536148..6.7845..84.92576.25964713831785294648619327553.47689...85396.4694218357";

    /// r6c8 holds only 4 and 5; row 3 and column 9 have 5 only in the rectangle.
    hidden_rectangle: HiddenRectangle => "r3c9-4" in
    "475182693619345287832697...586914732.2.758.6.1.7236...26..7.5.9.51.2..767..56.32.";

    /// Rows 3, 5, 6 and 7 have 4 only in columns 1, 5, 8 and 9.
    jellyfish: Jellyfish => "r2c8-4 r2c9-4 r8c1-4" in
    "84.3..6...3..2.8...1.7.8..329..763811789.3.6..631827...518.79...2..3.178.8.2194..";

    /// Of six cells with 8 and 9, only r4c3 has anything else.
    unique_loop: UniqueLoop => "r4c3-8 r4c3-9" in
    "524.7.136...162458816354729...53.67225764189363..2754196.715.84...4.3.65..52.6.17";

    /// Columns 2 and 9 have 4 only in rows 6 and 9, and in the fin r5c9.
    finned_x_wing: FinnedXWing => "r6c7-4" in
    "475182693619345287832697..5586914732.2.758.6.1.7236.5.26..7.5.9.51.2..767..56.32.";

    /// Rows 3 and 6 have 5 only in columns 6 and 8, and in the fins r3c4 and r3c5.
    sashimi_x_wing: SashimiXWing => "r1c6-5 r2c6-5" in
    "9.1.6..7...........6...93.47.9....3...527...96..39.1.75..68...349.1.7.65..69.....";

    /// r3c1 sees the 4s of r9c1 and r3c7, which have opposite colours.
    colour_trap: SimpleColouring => "r3c1-4" in
    ".1.8.93.663.147..2.8.3.6.17.6.284735348765291.2.931.6..9.67352.253418679.765921.3";

    /// The 1s of r1c4 and r6c4 have the same colour.
    colour_wrap: SimpleColouring => "r1c4-1 r3c7-1 r4c8-1 r6c4-1 r9c5-1 r9c6-1" in
    "328.957.41647832955792.4.3.74392.5..812456973956.37.42287349651631572489495...327";

    /// Rows 2, 6 and 8 have 7 only in columns 2, 5 and 7, and in the fin r8c6.
    finned_swordfish: FinnedSwordfish => "r9c5-7" in
    ".19.6.....865.4.1.5471..6...31...8....8.19...9.28.6.418239451671.56.......4..15.8";

    /// Columns 3, 4 and 5 have 2 only in rows 1, 4 and 7, and in fins in box 8.
    sashimi_swordfish: SashimiSwordfish => "r7c6-2" in
    "48.9.653793754.....5673.94.849.5.716723169854615487...5...7.48...48.5.7..78..4..5";

    /// Columns 1, 4, 6 and 8 have 7 only in rows 1, 4, 5 and 9, and in the fin r8c6.
    finned_jellyfish: FinnedJellyfish => "r9c5-7" in
    ".19.6.....865.4.1.5471..6...31...8....8.19...9.28.6.418239451671.56.......4..15.8";

    /// Columns 2, 4, 5 and 9 have 6 only in rows 3, 4, 7 and 8, and in fins in box 1.
    sashimi_jellyfish: SashimiJellyfish => "r3c3-6" in
    "...128.95..537..8118.9.57....8.97....2.83...7.3.5128.9...2.3.5..5...197.6..759..8";

    /// On 7: r4c4 = r4c2 - r9c2 = r7c1 - r7c6 = r8c4 - r4c4.
    x_cycle: XCycle => "r2c4-7 r6c2-7" in
    ".9318.62.126...89.58.6291.32.8.1645961.95..829.58.2.61.6129.538359.6821.8.25319.6";

    /// On 8: r7c2 = r8c1 - r5c1 = r5c7 - r9c7 = r9c4.
    x_chain: XChain => "r7c4-8 r7c6-8" in
    "61278.5.3458..6.72973....685.6127..4.29645.17147.9.6257.1...2.6.94.6.7.1265.71.39";

    /// On 9: r5c1 = r6c3 - r7c3 = r7c4 - r5c4 = r5c1.
    forcing_x_chain: ForcingXChain => "r5c1=9" in
    "621438975.347.28617.81.6243376245189.82.174.641.86..2786..74.122..6817.4147.2.6.8";

    /// r1c3, r1c8, r1c4, r2c5, r6c5, r6c7 and r6c3 each force the next, in a ring.
    y_cycle: YCycle => "r1c1-4 r1c5-6 r3c3-9 r3c5-5 r6c1-2 r6c4-4" in
    ".2...35.17.31.4829......3.6.76.18.95548972613.1...6.87.358..76.....3.95..97..5138";

    /// (6=8)r7c3 - (8=4)r7c4 - (4=7)r8c4 - (7=6)r8c8.
    xy_chain: XyChain => "r7c8-6" in
    "6219357848752146394396871255671923489143782563825469..7....35..1.3..98..2....14.3";

    /// With 3 in r1c1, every digit in r1c2 empties a cell that sees both.
    aligned_pair_exclusion: AlignedPairExclusion => "r1c1-3" in
    "..75..29.5.94.2.17..2.97..5.95876.....8.49756476.5.98.781624539624935178953718...";

    /// r2c2 and r2c5 share a restricted 8, and a 3, with r1c2, r1c5, r1c6 and r1c9.
    als_xz_singly_linked: AlsXz => "r1c1-3" in
    "..75..29.5.94.2.17..2.97..5.95876.....8.49756476.5.98.7816245396249351789537.....";

    /// r6c3 shares a restricted 1 and 2 with r4c2, r5c2 and r9c2.
    als_xz_doubly_linked: AlsXz => "r1c2-4 r1c2-7 r3c2-4 r3c2-7 r5c3-2 r8c2-4 r8c2-7" in
    "....539...3964.5.1...91..3.5.3...2699...6518368.3..45719..........1.6.9.3.65...12";

    /// (6)r4c9 = (6)r4c1 - (6)r5c2 = (6-9)r9c2 = (9)r9c8 - (9)r4c8 = (9-6)r4c9.
    continuous_loop: ContinuousLoop => "r3c8-9 r4c9-2 r4c9-5 r5c1-6 r8c8-9 r9c2-7" in
    ".19.6.....865.4.1.5471..6...31...8....8.19...9.28.6.418239451671.56.......4..15.8";

    /// (8)r1c1 = (8)r3c1 - (8)r3c7 = (8-3)r2c7 = (3)r2c2.
    aic: Aic => "r1c1-3" in
    "..75..29.5.94.2.17..2.97..5.95876.....8.49756476.5.98.7816245396249351789537.....";

    /// (7)r2c5 = (7-9)r2c7 = (9)r8c7 - (9=7)r8c2.
    forcing_chain: ForcingChain => "r8c5-7" in
    ".19.6.....865.4.1.5471..6...31...8....8.19...9.28.6.418239451671.56.......4..15.8";

    /// r2c5 and r2c6 share 6 and 9 with r2c7, and 1 and 3 with r1c6.
    sue_de_coq: SueDeCoq => "r1c4-1 r1c5-3 r2c8-9 r3c5-3 r3c6-3" in
    "68....7..7.42....89.....1..4..9..563268375..153961482719.....853..85921.8.....379";

    /// The 8s of r1c2 and r1c5 are in different networks.
    multi_colouring: MultiColouring => "r4c6-8 r5c6-8" in
    "..52.3.64143679285.6.54....6594...324.136..5.37.95.641...8.5..653.1.6.7..167.45..";

    /// Rows 5 and 7 and box 9 have 1 only in columns 2, 6 and 9, and in the fins r7c5 and r8c8.
    franken_fish: FrankenFish => "r8c6-1" in
    "7.19.8.5262....1989851.27...........2..68..7......4..94.28.693739827...4.7649382.";

    /// r2c7 and r9c8 have the extras, and the 1s of rows 2 and 9 are in the rectangle.
    unique_rectangle_type_6: UniqueRectangle => "r2c7-1 r9c8-1" in
    "...1.9..757.3.4..9.1.7.8..27..83.9.139164..78...971.36134296785..7513..425.487..3";

    /// (9)r9c13 = (9)r7c13 - (9)r7c9 = (9)r9c9, and back.
    grouped_loop: GroupedLoop => "r9c8-9" in
    "5...139....4.6.513..3.5....3..2451.885173942642..8...5.4.32.65...5.94....3.57....";

    /// (6=9)r67c7 - (9)r4c7 = (9)r4c8.
    als_aic: AlsAic => "r4c8-6" in
    "379214..85187693..462..3719.8...2...9.3..14.....9.5.8.....28..62....687.8361.72.5";

    /// With 8 in r1c6, filling r1c5 and r2c2 empties r1c1 or r2c5.
    aligned_triple_exclusion: AlignedTripleExclusion => "r1c6-8" in
    "..75..29.5.94.2.17..2.97..5.95876.....8.49756476.5.98.7816245396249351789537.....";

    /// With 8 in r7c6, the other 8s cannot all be placed.
    nishio: Nishio => "r7c6-8" in
    "...5.3.69.5976..34..61945....3..9.5191.6..4.3.853.1.96..1...6..5...1634...4..7915";

    /// Every candidate of one cell rules out the 2 in r6c1.
    cell_forcing_chain: CellForcingChain => "r6c1-2" in
    ".43597.819781.3..51..4.87398..931.7.....75.98.97.84.1.48.3591.7..97.28.373.8.695.";

    /// Every place for 8 in box 9 rules out the 8 in r7c6.
    region_forcing_chain: RegionForcingChain => "r7c6-8" in
    "...5.3.69.5976..34..61945....3..9.5191.6..4.3.853.1.96..1...6..5...1634...4..7915";

    /// A 9 in r2c7 contradicts itself, by links that it creates.
    dynamic_forcing_chain: DynamicForcingChain => "r2c7-9" in
    "4...267151......84.75841...8...79....9453...15........9..2......5.....4...1.6...3";

    /// One branch needs a pattern that appears on the way.
    dynamic_plus: DynamicPlus => "r4c8-2" in
    "5.7..41.9..415..87...9.74..7.8.4...1.4...1..8.2..98.4....473916476819532...625874";

    /// No solution has 8 in r1c5.
    contradiction: Contradiction => "r1c5-8" in
    "...5.3.69.5976..34..61945....3..9.5191.6..4.3.853.1.96..1...6..5...1634...4..7915";
}

/// The 1s and 6s of r4c1, r4c2 and r8c1 matter only if they are known not to be clues.
#[test]
fn an_avoidable_rectangle_needs_corners_that_are_not_clues() {
    let puzzle =
        "......7.39....4.....1..........92.58....3.....27..5.6.4..38...1........28....6.4.";
    let grid = "24...87.39...74...7.1..3...6147923585..631...32784516945238.6.11..45.8328....6.4.";
    let position = Position::new(&grid.parse().unwrap()).unwrap();
    assert_eq!(position.find(Technique::AvoidableRectangle), None);
    let step = position
        .reached_from(&puzzle.parse::<Grid>().unwrap())
        .find(Technique::AvoidableRectangle)
        .unwrap();
    let removed = step.eliminations().map(|gone| format!("{}-{}", gone.cell, gone.digit));
    assert_eq!(Vec::from_iter(removed), ["r8c2-6"]);
}
