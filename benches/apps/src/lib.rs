//! What the apps share. It is all generic or a macro, so each app compiles its own copy.

/// The key of kind `N`. Each kind has a size of its own, so the compiler cannot merge their code.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Key<const N: usize>(pub [u32; N]);

/// The data of kind `N`.
#[derive(Debug, Hash)]
pub struct Data<const N: usize> {
    pub text: String,
    pub numbers: [u64; N],
}

pub type Pairs<const N: usize> = Vec<(Key<N>, Data<N>)>;

/// A list of 100 pairs.
pub fn pairs<const N: usize>() -> Pairs<N> {
    let data = |n| Data { text: format!("Row {n}"), numbers: [u64::from(n); N] };
    (0..100).map(|n| (Key([n; N]), data(n))).collect()
}

/// Makes a `main` that runs headless on `$egui`, and has `$show` show a list of each `$kind`. It
/// prints the median time of a frame in seconds.
#[macro_export]
macro_rules! app {
    ($egui:ident, $show:ident, $($kind:literal)+) => {
        fn main() {
            let mut lists: Vec<Box<dyn FnMut(&mut $egui::Ui)>> = vec![$({
                let mut items = $crate::pairs::<$kind>();
                Box::new(move |ui| $show(ui, &mut items))
            }),+];
            // The benchmark edits the app by changing this variable.
            let title = option_env!("APP_TITLE").unwrap_or_default();
            lists.push(Box::new(move |ui| _ = ui.label(title)));
            let ctx = $egui::Context::default();
            let mut frame = |_| {
                let (input, start) = (std::hint::black_box(Default::default()), std::time::Instant::now());
                let mut output = ctx.run_ui(input, |ui| lists.iter_mut().for_each(|show| show(ui)));
                output.textures_delta.clear();
                start.elapsed()
            };
            let mut times: Vec<_> = (0..101).map(&mut frame).collect();
            times.sort();
            println!("{}", times[50].as_secs_f64());
        }
    };
}

/// Makes an app of bare labels.
#[macro_export]
macro_rules! labels {
    ($egui:ident, $($kind:literal)+) => {
        fn show<const N: usize>(ui: &mut $egui::Ui, items: &mut $crate::Pairs<N>) {
            items.iter().for_each(|(_, data)| _ = ui.label(&data.text));
        }
        $crate::app!($egui, show, $($kind)+);
    };
}

/// Makes an app of our lists.
#[macro_export]
macro_rules! ours {
    ($($kind:literal)+) => {
        fn show<const N: usize>(ui: &mut egui::Ui, items: &mut $crate::Pairs<N>) {
            egui_pointer::sortable(ui, N, items, |ui, (_, data)| ui.label(&data.text));
        }
        $crate::app!(egui, show, $($kind)+);
    };
}

/// Makes an app of egui_dnd's lists.
#[macro_export]
macro_rules! peer {
    ($($kind:literal)+) => {
        fn show<const N: usize>(ui: &mut old_egui::Ui, items: &mut $crate::Pairs<N>) {
            egui_dnd::dnd(ui, old_egui::Id::unique(N)).show_vec(items, |ui, (_, data), handle, _| {
                handle.ui(ui, |ui| _ = ui.label(&data.text));
            });
        }
        $crate::app!(old_egui, show, $($kind)+);
    };
}

/// Makes an app of 50 labels, five for each of ten payload types `Key<N>`. `$track` is written out
/// for each label, and returns whether something was dropped on it.
#[macro_export]
macro_rules! targets {
    ($track:expr) => {
        $crate::targets!($track, 0 1 2 3 4);
    };
    ($track:expr, $($row:literal)+) => {
        use $crate::Key;
        fn show<const N: usize>(ui: &mut egui::Ui, items: &mut $crate::Pairs<N>) {
            $(
                let track: fn(egui::Response, u32) -> bool = $track;
                if track(ui.label(&items[$row].1.text), $row + 5 * N as u32) {
                    items.swap(0, $row);
                }
            )+
        }
        $crate::app!(egui, show, 1 2 3 4 5 6 7 8 9 10);
    };
}
