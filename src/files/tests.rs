use std::io::Cursor;
use std::path::Path;

use anyhow::Context;
use pentago_core::text::Lines;

use super::*;

fn lines(bytes: impl Into<Vec<u8>>) -> Lines {
    Lines::new("t.csv", Cursor::new(bytes.into())).unwrap()
}

fn names_and_counts(bytes: impl Into<Vec<u8>>) -> anyhow::Result<Vec<(String, u32)>> {
    let cells = |row: &Row| anyhow::Ok((row.required("name")?, row.required("node_count")?));
    let read = |row: Row| cells(&row).with_context(|| row.place());
    TableReader::new(lines(bytes), &["name", "node_count"])?.map(|row| read(row?)).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let plain = "name,node_count\nZoë,1\n'=x,2\n";
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let variants: [Vec<u8>; 10] = [
        plain.into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{plain}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes),
        format!("{}{}", "\n".repeat(99), plain.replace('\n', &"\n".repeat(2 << 20))).into(),
        b"name,node_count\nZo\xeb,1\n'=x,2".to_vec(),
        "My \"title\n\n NODE COUNT ; Name ;note\n1.0; Zoë ;\"a\nb\"\n;;\n\n2;=x\n".into(),
        "name\tnode_count\t\nZoë\t1\t\n=x\t2\t\n".into(),
        "node_count, name\n1, \"Zoë\"\n2, =x".into(),
    ];
    for bytes in variants {
        assert_eq!(
            names_and_counts(bytes.clone()).unwrap(),
            [("Zoë".into(), 1), ("=x".into(), 2)],
            "{bytes:?}"
        );
    }
}

#[test]
fn an_unclear_table_is_refused_with_its_line() {
    for (text, message) in [
        ("name,node_count\r\n\r\na,1.5\r\n", "t.csv, line 3: node_count \"1.5\""),
        ("name,node_count\na,1,2\n", "t.csv, line 2: 3 cells under 2 columns"),
        ("name,node_count\n\"a,1\n", "t.csv, line 2: a quotation mark"),
        ("name,name,node_count\n", "t.csv, line 1: two columns"),
        ("name,node_count\n\0\0", "t.csv, line 2: this is not a text file"),
        ("name,node_count,note\na,1,\"x\nb,2,y\n", "t.csv, line 2: a quotation mark"),
        ("name,node_count\n\"a\nb\",1\n\nc\n", "t.csv, line 5: the node_count is missing"),
        ("PK\x03\x04\x14\0", "t.csv, line 1: this is not a text file: save it as CSV"),
        ("n\0a\0m\0e\0", "t.csv, line 1: this is not a text file: save it as CSV"),
        ("a,b\n", "t.csv: found no header"),
    ] {
        let error = format!("{:#}", names_and_counts(text).unwrap_err());
        assert!(error.starts_with(message), "{error}");
    }
    assert!(
        names_and_counts(vec![b'x'; 2 << 20]).unwrap_err().to_string().contains("limit of 1 MiB")
    );
}

#[test]
fn a_header_may_have_very_many_columns() {
    let others: String = (0..140_000).map(|column| format!(",{column:x}")).collect();
    let table = format!("name,node_count{others}\n{}", "a,1\n".repeat(20_000));
    assert_eq!(names_and_counts(table).unwrap().len(), 20_000);
}

#[test]
fn guarded_cells_read_back_as_written() {
    for name in ["=1+1", "'quoted", "-x", "@a", "plain"] {
        let guarded = guard_cell(name);
        assert!(!guarded.starts_with(['=', '+', '-', '@']));
        assert_eq!(names_and_counts(format!("name,node_count\n{guarded},1")).unwrap()[0].0, name);
    }
}

#[test]
fn every_shipped_file_is_built_in() {
    for folder in ["", "suites"] {
        for entry in std::fs::read_dir(Path::new("experiments").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let name = path.strip_prefix("experiments").unwrap();
            assert!(
                path.is_dir() || bundled::FILES.iter().any(|(file, _)| Path::new(file) == name),
                "{path:?}"
            );
        }
    }
}
