//! What the programs say about their input.

use crate::sandbox::Sandbox;

#[test]
fn it_says_how_it_read_and_why_a_board_is_unsolvable() {
    let sandbox = Sandbox::empty();
    let ran = sandbox.run_on("tilestar solve -v", "Mine\n3x2\n4 1 2 5 x 3\ngoal: last").exits(0);
    ran.says("skipped \"Mine\"")
        .says("size 3x2")
        .says("blank \"x\"")
        .says("goal last, from the text");
    let two = "1 2\n0 3\n\n1 2\n3 0\n";
    sandbox.run_on("tilestar solve", two).exits(0).says("`Goal:`");
    assert_eq!(sandbox.run_on("tilestar solve --quiet", two).err, "");
    sandbox.run("tilestar solve 123456870").exits(1).prints("parity").prints("two tiles");
}

#[test]
fn moves_and_catalogues_may_be_utf16() {
    let wide = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let sandbox = Sandbox::empty();
    sandbox.run_on("tilestar verify 123045786 -", wide("R R\r\nD\r\n")).exits(0);
    sandbox.write("mine.cat", wide("AAA\r\nABB\r\nBB.\r\n"));
    sandbox.run("tilestar solve 867254301 --catalogue mine.cat").exits(0).prints("31 (proved");
}
