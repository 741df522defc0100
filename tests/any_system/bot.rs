//! This test program as a bot. It steps on the first cell, but in game 2 it follows the habit among its arguments.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

#[test]
#[ignore = "the other tests start it"]
fn play() -> io::Result<()> {
    let Some(habit) = env::args().find_map(|word| word.strip_prefix("habit=").map(str::to_owned))
    else {
        return Ok(());
    };
    let (life, _) = tempfile::Builder::new()
        .suffix(".lock")
        .tempfile_in(".")?
        .keep()?;
    life.lock()?;
    if habit == "child" {
        File::create("forked")?;
        hang();
    }
    let mut is_second = false;
    for line in io::stdin().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["umi", ..] => println!("\numiok"),
            ["newgame", ..] if habit == "deaf" => hang(),
            ["newgame", _, _, _, _, number, ..] => is_second = number == "2",
            ["go", ..] if is_second => follow(&habit)?,
            ["go", ..] => println!("step 1 1"),
            ["quit", ..] if habit == "ignore-quit" => hang(),
            ["quit", ..] => break,
            _ => {}
        }
    }
    process::exit(0)
}

fn follow(habit: &str) -> io::Result<()> {
    fs::write("spoiling", "")?;
    let (mut output, mut errors, flood) = (io::stdout(), io::stderr(), [b'x'; 4096]);
    match habit {
        "hang" => hang(),
        "slow" => thread::sleep(Duration::from_millis(500)),
        "chatter" => loop {
            output.write_all(b"info thinking\n")?
        },
        "mumble" => output
            .write_all(b"step")
            .and_then(|()| output.flush())
            .map(|()| hang())?,
        "endless-line" => loop {
            output.write_all(&flood)?
        },
        "endless-errors" => loop {
            errors.write_all(&flood)?
        },
        "many-errors" => (0..100).try_for_each(|_| errors.write_all(&flood))?,
        "rubbish" => return output.write_all(b"hello\n"),
        "fork" | "fork-and-exit" => fork()?,
        _ => {}
    }
    if habit.ends_with("exit") {
        eprintln!("last words");
        process::exit(3);
    }
    output.write_all(b"step 1 1\r\n")
}

/// Starts a child that never ends, and holds standard input and standard error open.
fn fork() -> io::Result<()> {
    let arguments = ["bot::play", "--exact", "--ignored", "habit=child"];
    Command::new(env::current_exe()?)
        .args(arguments)
        .stdout(io::stderr())
        .spawn()?;
    while !fs::exists("forked")? {
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

fn hang() {
    loop {
        thread::park();
    }
}
