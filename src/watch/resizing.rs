//! Notices when the terminal changes size.

use crossbeam_channel::Receiver;

#[cfg(unix)]
pub fn resizes() -> Receiver<()> {
    let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGWINCH]) else {
        return crossbeam_channel::never();
    };
    let (sender, resizes) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || signals.forever().for_each(|_| _ = sender.try_send(())));
    resizes
}

/// Other systems send no signal, so the size is compared a few times a second.
#[cfg(not(unix))]
pub fn resizes() -> Receiver<()> {
    let (sender, resizes) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || {
        let mut last = terminal_size::terminal_size();
        loop {
            std::thread::sleep(std::time::Duration::from_millis(250));
            if std::mem::replace(&mut last, terminal_size::terminal_size()) != last {
                let _ = sender.try_send(());
            }
        }
    });
    resizes
}
