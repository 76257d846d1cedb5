use proptest::prelude::*;

use super::terminal::side_by_side;
use super::{Drawing, Wording, paint};
use crate::curves::naive::{self, RULES};
use crate::curves::picture::{Caption, Medium};
use crate::curves::rule::Rule;
use crate::curves::squares::plane::Point;
use crate::text::Numbers;

const ENGLISH: Wording = Wording { rows_first: false, captions: &captions };

fn captions(caption: Caption) -> String {
    crate::locale::Locale::En.about("caption", None, &caption)
}

fn drawing(title: &str, job: &[Numbers]) -> Drawing {
    Drawing { title: title.to_owned(), ..Drawing::of(job, Rule::Corners) }
}

fn painted(job: &[Numbers], medium: Medium) -> String {
    paint(job, Rule::Corners, false, medium, &captions).unwrap().text
}

fn widest_line(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap()
}

#[test]
fn a_mistake_is_shown_beside_the_right_working_with_what_is_between_left_out() {
    let right = drawing("right", &[[50, 40, 0, 2]]);
    let mut wrong = drawing("mistake", &[[50, 40, 0, 1]]);
    wrong.points.remove(&Point::new(50, 40));
    wrong.points.insert(Point::new(0, -1));
    let expected = "\
right                   mistake
    x                       x
 y  0   ... 50  51       y  0   ... 50  51
-1  .       .   .       -1  o       .   .

 :                       :

38  .       o   .       38  .       .   .
            ^
39  .       o-<-o       39  .       .   o
              # ^                       ^
40  .       @->-o       40  .       .->-o

@ start  o marked  . not marked  > < ^ v step  - | both ways  # counted
Each curve's start (x, y) and directions (0 right, 1 up, 2 left, 3 down):
  curve 1
    right             (50, 40)  0 1 2 1
    with the mistake  (50, 40)  0 1
";
    let text = side_by_side(&[right, wrong], ENGLISH).unwrap();
    assert_eq!(text, expected, "\n{text}");
}

#[test]
fn rows_first_renames_the_axes_and_reorders_the_starts() {
    let job = [[7, 3, 0, 1]];
    let [text, svg] = [Medium::Terminal, Medium::Svg]
        .map(|medium| paint(&job, Rule::Corners, true, medium, &captions).unwrap().text);
    assert!(text.contains("     column\nrow  7   8\n"), "{text}");
    assert!(
        text.contains("start (row, column)") && text.contains("curve 1  (3, 7)  0 1\n"),
        "{text}"
    );
    assert!(svg.contains(">column →<") && svg.contains(">3 7 0 1<"));
}

#[test]
fn wide_panels_are_stacked_and_large_ones_are_refused() {
    let wide = |title| drawing(title, &[[50, 50, 1, 6]]);
    let text = side_by_side(&[wide("one"), wide("two")], ENGLISH).unwrap();
    assert!(text.starts_with("one\n") && text.contains("\n\ntwo\n"), "{text}");
    assert_eq!(side_by_side(&[wide("one"), drawing("two", &[[50, 50, 0, 8]])], ENGLISH), None);
    assert_eq!(side_by_side(&[Drawing::default()], ENGLISH), None);
}

#[test]
fn an_outline_has_a_dot_for_each_point_segment_and_square() {
    let job = [[50, 50, 0, 10]];
    let text = painted(&job, Medium::Terminal);
    let braille = text.chars().filter_map(|character| u32::from(character).checked_sub(0x2800));
    let dots: u32 = braille.map(u32::count_ones).sum();
    assert_eq!(dots as usize, drawing("", &job).points.len() + 1024 + 480);
}

#[test]
fn svg_has_each_point_and_an_arrow_on_each_segment_and_draws_curves_over_their_starts() {
    let svg = painted(&[[5, 5, 0, 3]], Medium::Svg);
    let line = |class| svg.lines().find(|line| line.contains(class)).unwrap();
    assert_eq!(line("\"points\"").matches('M').count(), 9);
    assert_eq!(line("\"arrows\"").matches('M').count(), 8);
    assert!(svg.find("\"start\"").unwrap() < svg.find("\"curve\"").unwrap());
}

#[test]
fn the_largest_pictures_stay_under_4_mib() {
    let scattered = (0..100_000).map(|index| [index * 10_000, -index * 10_000, index % 4, 1]);
    for job in [vec![[0, 0, 0, 18]], vec![[5, 5, 0, 8]; 1024], scattered.collect()] {
        assert!(painted(&job, Medium::Svg).len() < 4 << 20);
    }
}

proptest! {
    #![proptest_config(naive::seeded(200))]

    #[test]
    fn text_fits_a_terminal_and_shows_each_square_and_point(
        curves in prop::collection::vec([-3..6i64, -3..6, 0..4, 0..6], 1..5),
        spread in prop::sample::select(vec![1, 7, 1000, 200_000_000]),
    ) {
        let job: Vec<_> = curves.iter().map(|&[x, y, d, g]| [x * spread, y * spread, d, g]).collect();
        prop_assert!(widest_line(&painted(&job, Medium::Terminal)) <= 80);
        for rule in RULES {
            let drawing = Drawing::of(&job, rule);
            if let Some(text) = side_by_side(std::slice::from_ref(&drawing), ENGLISH) {
                let (panel, _) = text.split_once("@ start").unwrap();
                prop_assert_eq!(panel.matches('#').count(), naive::squares(&job, rule).len());
                prop_assert_eq!(panel.matches(['o', '@']).count(), drawing.points.len());
            }
        }
    }
}
