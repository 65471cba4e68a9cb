//! `topple check` as a testlib checker and as an ICPC output validator.

use std::process::Command;

use crate::check::CHESS;
use crate::support::{Folder, PROGRAM, Run, run};

fn problem() -> Folder {
    let folder = Folder::new();
    folder.write("in", CHESS).write("ans", "3 a1 a2 b2\n").write("empty", "");
    folder.write("right", "3 a1 b1 b2\n").write("wrong", "4 a1 b1 b2\n").write("garbled", b"<\xff>");
    std::fs::create_dir(folder.path("feedback")).unwrap();
    folder
}

fn check(folder: &Folder, arguments: &str, stdin: &str) -> Run {
    let mut command = Command::new(PROGRAM);
    command.arg("check").args(arguments.split(' ')).current_dir(folder.path(""));
    run(&mut command, &std::fs::read(folder.path(stdin)).unwrap())
}

#[test]
fn testlib_rules_on_the_output() {
    let folder = problem();
    let testlib = |files: &str| check(&folder, &format!("--format timus1016 --testlib {files}"), "empty");
    testlib("--testset tests --group 1 in right ans").fails(0, &["ok 1 case"]);
    testlib("in wrong ans report").fails(1, &["wrong answer case 1"]);
    assert!(folder.read("report").contains("expected 3, not 4"));
    for output in ["garbled", "empty", "absent"] {
        testlib(&format!("in {output} ans")).fails(2, &["wrong output format"]);
    }
    testlib("in garbled ans report -appes").fails(2, &[]);
    let report = folder.read("report");
    assert!(
        report.contains(r#"outcome = "presentation-error">"#) && report.contains("&#60;&#65533;&#62;"),
        "{report}"
    );
}

#[test]
fn kattis_rules_on_standard_input() {
    let folder = problem();
    let kattis =
        |files: &str, output| check(&folder, &format!("--format timus1016 --kattis {files}"), output).status;
    assert_eq!(kattis("in ans feedback/ case_sensitive", "right"), 42);
    assert_eq!(kattis("in empty feedback", "right"), 42);
    assert_eq!(["garbled", "empty", "wrong"].map(|output| kattis("in ans feedback/", output)), [43; 3]);
    assert!(folder.read("feedback/judgemessage.txt").contains("expected 3, not 4"));
    assert_eq!(kattis("in wrong feedback/", "right"), 3);
    assert!(folder.read("feedback/judgemessage.txt").contains("the jury's answer is wrong"));
}

#[test]
fn a_fault_of_the_judges_is_never_the_contestants() {
    let folder = problem();
    folder.write("two", CHESS.repeat(2)).write("late-fault", "3 a1 a2 b2\n4 a1 a2 b2\n");
    let faults = [
        ("absent", "ans", "--format timus1016"),
        ("garbled", "ans", "--format timus1016"),
        ("in", "absent", "--format timus1016"),
        ("in", "feedback", "--format timus1016"),
        ("in", "garbled", "--format timus1016"),
        ("in", "wrong", "--format timus1016"),
        ("two", "late-fault", "--format timus1016"),
        ("in", "ans", "--format jzoj4628"),
        ("in", "ans", "--format timus1016 --memory 1"),
        ("in", "ans", "--format timus1016 --input"),
        ("in", "ans", "--format timus1016 --no-such-flag"),
        ("in", "ans", "--format timus1016 --help"),
        ("in", "ans", "--format timus"),
        ("in", "ans", "--timeout 9s"),
    ];
    for output in ["right", "wrong", "empty"] {
        let mut commands = vec![
            format!("--format timus1016 --testlib in {output}"),
            format!("--format timus1016 --testlib in {output} empty"),
            format!("--format timus1016 --testlib in {output} ans absent/report"),
            format!("--format timus1016 --testlib in {output} ans ans"),
            "--format timus1016 --kattis in ans".to_owned(),
            "--format timus1016 --kattis in ans absent/".to_owned(),
        ];
        for (input, answer, options) in faults {
            commands.push(format!("--testlib {input} {output} {answer} {options}"));
            commands.push(format!("{options} --kattis {input} {answer} feedback/"));
        }
        for command in commands {
            assert_eq!(check(&folder, &command, output).status, 3, "{command}");
        }
    }
    assert_eq!(folder.read("ans"), "3 a1 a2 b2\n");
}
