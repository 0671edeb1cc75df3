//! What a recording's file holds, and how it is saved and opened.

use egui::{Key, Modifiers, pos2};
use egui_pointer::{
    Recording,
    prelude::*,
    testing::{Driver, ReplayError},
};

use crate::{
    common::*,
    recordings::{file, recorded},
};

#[test]
fn a_file_holds_no_typed_text_and_no_payload() {
    let mut app = Driver::new(
        (String::new(), vec!["a secret item".to_owned(), "another secret".to_owned()]),
        |ui, (text, items)| {
            ui.text_edit_singleline(text).track(Target::new("field").click());
            sortable(ui, "list", items, |ui, item| ui.label(&*item));
            ui.label("Source").track(Target::new("source").drag(|| "a secret payload"));
        },
    );
    let recording = recorded(&mut app, |app| {
        app.click(pos2(10.0, 10.0));
        app.input.events.extend([
            egui::Event::Text("secret".to_owned()),
            egui::Event::Paste("secret".to_owned()),
        ]);
        for key in [Key::S, Key::Space] {
            app.key(key);
        }
        for text in ["a secret item", "Source"] {
            app.drag(app.find(text).center(), NOWHERE);
        }
    });
    assert!(recording.to_string().contains("a secret item"), "on screen, names are whole");
    let file = file(&recording);
    assert!(!file.contains("secret") && !file.contains("\"key_down\""));
    assert!(file.contains(r#""type":"str","site":"tests/suite/recording_files.rs:"#));
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken");
    std::fs::create_dir(&taken).unwrap();
    assert!(recorded(&mut card_and_zone(), |app| app.click(CARD)).save(&taken).is_err());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

const VERSION_1: &str = include_str!("../data/recording-v1.jsonl");

#[test]
fn version_1_is_read_whole_however_it_was_saved() {
    let listing = Recording::read(VERSION_1.as_bytes()).unwrap().to_string();
    assert_eq!(
        listing.lines().count(),
        VERSION_1
            .lines()
            .filter(|line| line.starts_with("{\"event\"") || line.starts_with("{\"note\""))
            .count()
    );
    assert!(
        listing.contains("mouse: DragEnd Fix bug: dropped on done")
            && listing.contains("No drop inbox: it takes another type than Task")
    );
    for variant in [
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', " \n\n"),
        format!("\u{feff}{}", VERSION_1.trim_end()),
        VERSION_1.replace("\"Click\"", "\"click\""),
    ] {
        assert_eq!(Recording::read(variant.as_bytes()).unwrap().to_string(), listing);
    }
}

#[test]
fn a_bad_file_is_refused_with_the_line_and_the_cause() {
    let lines: Vec<&str> = VERSION_1.lines().collect();
    let cases = [
        (String::new(), 1, "empty"),
        ("name,age\n".to_owned(), 1, "not an egui_pointer recording"),
        (VERSION_1.replacen("\"version\":1", "\"version\":3", 1), 1, "version 3, newer"),
        (lines[..9].join("\n"), 10, "cut off"),
        (format!("{}\n{}", lines[..9].join("\n"), &lines[9][..20]), 10, "cut off"),
        ([&lines[..2], &lines[3..]].concat().join("\n"), lines.len() - 1, "counts"),
        (format!("{VERSION_1}{VERSION_1}"), lines.len() + 1, "after the `end`"),
        (format!("{}\n{}", lines[0], "x".repeat(70_000)), 2, "limit of 64 KiB"),
        (
            format!(
                "{}\n{}",
                lines[0],
                lines.iter().find(|line| line.starts_with("{\"event\"")).unwrap()
            ),
            2,
            "target 0 has not been declared",
        ),
    ];
    for (text, line, cause) in cases {
        let error = Recording::read(text.as_bytes()).unwrap_err();
        assert!(
            error.line == Some(line) && error.cause.contains(cause),
            "expected {cause:?} at line {line}, got: {error}"
        );
    }
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(257 << 20).unwrap();
    assert!(Recording::open(huge.path()).unwrap_err().to_string().contains("limit of 256 MiB"));
}

#[test]
fn names_are_in_a_file_only_on_request() {
    #[derive(Hash)]
    struct Mail(&'static str);
    impl std::fmt::Debug for Mail {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(self.0)
        }
    }
    let editor = || {
        Driver::new("hunter2".to_owned(), |ui, text| {
            ui.label("Mail").track(Target::new(Mail("someone@example.org")).click());
            ui.label("Text").track(Target::new(text.as_str()).click());
            ui.label("Number").track(Target::new(("card", 424_242)).click());
        })
    };
    let recording = recorded(&mut editor(), |app| {
        for text in ["Mail", "Text", "Number"] {
            app.click(app.find(text).center());
        }
    });
    let (private, named) = (file(&recording), file(&recording.with_names()));
    for value in ["someone@example.org", "hunter2", "card 424242"] {
        assert!(!private.contains(value) && named.contains(value), "{value}");
    }
    let opened = Recording::read(private.as_bytes()).unwrap();
    assert!(opened.to_string().contains("Click #0 Mail at recording_files.rs:"), "{opened}");
    assert_eq!(editor().replay(&opened), Ok(()));
    assert!(!file(&Recording::read(named.as_bytes()).unwrap()).contains("hunter2"));
}

#[test]
fn only_keys_that_write_no_text_are_recorded() {
    let text = file(&recorded(&mut card_and_zone(), |app| {
        for (modifiers, key) in [
            (Modifiers::NONE, Key::Q),
            (Modifiers::COMMAND | Modifiers::ALT, Key::E),
            (Modifiers::COMMAND, Key::Z),
            (Modifiers::NONE, Key::F2),
        ] {
            app.hold(modifiers);
            app.key(key);
        }
    }));
    let keys: Vec<_> =
        text.split("\"which\":\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(keys, ["Z", "Z", "F2", "F2"]);
}

#[test]
fn version_2_is_read_whole_and_written_again_unchanged() {
    let text = include_str!("../data/recording-v2.jsonl");
    let recording = Recording::read(text.as_bytes()).unwrap();
    assert_eq!(file(&recording), text);
    assert!(recording.to_string().contains("it takes another type than Task"));
}

#[test]
fn a_file_in_a_code_fence_opens() {
    let fenced = format!("```json\r\n{VERSION_1}```\n");
    let [plain, fenced] =
        [VERSION_1, &fenced].map(|text| Recording::read(text.as_bytes()).unwrap().to_string());
    assert_eq!(plain, fenced);
}

#[test]
fn numbers_that_egui_cannot_run_with_are_refused() {
    for scale in ["0", "-1", "1e30"] {
        let text = VERSION_1.replacen("\"scale\":1.0", &format!("\"scale\":{scale}"), 1);
        let error = Recording::read(text.as_bytes()).unwrap_err();
        assert!(error.line == Some(2) && error.cause.contains("`scale`"), "{error}");
    }
    let wheel = r#""action":"wheel","xy":[0,1e36],"wheel":["Page","Move","Wheel"]"#;
    let text = VERSION_1.replacen(r#""action":"focus_lost""#, wheel, 1);
    assert!(Recording::read(text.as_bytes()).unwrap_err().cause.contains("a turn of the wheel"));
}

#[test]
fn a_version_1_file_replays_and_its_names_are_compared() {
    let replay = |name: &str| {
        let event = |kind| {
            format!(
                r#"{{"event":{{"frame":4,"time":0.5,"pointer":"mouse","kind":"{kind}","target":0,"pos":[50,50],"rect":[0,0,100,100]}}}}"#
            )
        };
        let lines = [
            r#"{"format":"egui_pointer recording","version":1,"cut":false}"#,
            r#"{"input":{"frame":1,"time":0.1,"action":"screen","xy":[800,600],"scale":1}}"#,
            r#"{"input":{"frame":4,"time":0.5,"action":"move","pointer":"mouse","xy":[50,50]}}"#,
            &format!(r#"{{"target":{{"name":"{name}","site":"src/main.rs:1"}}}}"#),
            &["Enter", "Over", "Move"].map(event).join("\n"),
            r#"{"end":{"lines":6}}"#,
        ];
        card_and_zone().replay(&Recording::read(lines.join("\n").as_bytes()).unwrap())
    };
    assert_eq!([replay("card"), replay("<typed>")], [Ok(()), Ok(())]);
    assert!(matches!(replay("cart"), Err(ReplayError::Differs { index: 0, .. })));
}

#[cfg(unix)]
#[test]
fn saving_follows_links_and_respects_what_it_may_not_write() {
    let recording = recorded(&mut card_and_zone(), |app| app.click(CARD));
    let folder = tempfile::tempdir().unwrap();
    let [link, real, lost] =
        ["link", "real", "no/such/folder"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real", &link).unwrap();
    for _ in 0..2 {
        recording.save(&link).unwrap();
        assert!(link.is_symlink() && Recording::open(&real).unwrap().len() == recording.len());
    }

    std::fs::write(&real, "precious").unwrap();
    std::fs::set_permissions(&real, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert_eq!(recording.save(&real).unwrap_err().kind(), std::io::ErrorKind::PermissionDenied);
    assert_eq!(std::fs::read_to_string(&real).unwrap(), "precious");

    let error = recording.save(&lost).unwrap_err().to_string();
    assert!(
        error.starts_with(lost.to_str().unwrap()) && error.matches(".tmp").count() == 1,
        "{error}"
    );
}
