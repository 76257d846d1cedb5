//! CSV that a spreadsheet opens as it was meant, and in which no cell is a formula.

use itertools::Itertools;

use crate::text::escape;

/// It starts with a byte order mark, without which Excel does not read it as UTF-8. Only a column
/// called `input` keeps its line ends.
pub fn sheet<const N: usize>(columns: &str, rows: impl Iterator<Item = [String; N]>) -> String {
    let line = |row: [String; N]| {
        let cells = columns.split(',').zip(row).map(|(column, text)| match column {
            "input" => quoted(&text.lines().map(as_text).join("\n")),
            _ => quoted(&as_text(&text)),
        });
        { cells }.join(",") + "\r\n"
    };
    format!("\u{feff}{columns}\r\n{}", rows.map(line).collect::<String>())
}

/// Puts an apostrophe before what would be run as a formula. Where Excel splits on `;`, it does so
/// inside quotes too unless they open the line, so what follows a `;` counts as a cell. A tab is spelled out.
fn as_text(cell: &str) -> String {
    let part = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.to_owned() }
    };
    escape(&cell.split(';').map(part).join(";"))
}

fn quoted(cell: &str) -> String {
    if cell.contains([',', '"', '\n', ';']) || cell.contains("\\t") {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.to_owned()
    }
}

#[test]
fn no_part_of_a_cell_is_a_formula() {
    let row = ["=1", "a;=1+1;.py", "a\t\"b\"", "1\n-2"].map(String::from);
    assert_eq!(
        sheet("a,b,c,input", [row].into_iter()),
        "\u{feff}a,b,c,input\r\n'=1,\"a;'=1+1;.py\",\"a\\t\"\"b\"\"\",\"1\n'-2\"\r\n"
    );
}
