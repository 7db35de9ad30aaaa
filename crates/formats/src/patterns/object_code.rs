//! Reads an object's code (an apgcode in 2D), alone or with its rule: `xq4_153`, `xq4_153 B3/S23` or `xq4_153/b3s23`.

use analysis::{Code, catalogue};
use life::{Dimensions, Pattern, Rule, Topology};
use scene::{Draft, Options, Placement};

use crate::patterns::common::StatedRule;
use crate::text::{Line, quoted};
use crate::text_head::TextHead;
use crate::{FormatError, NeededOption};

/// The text before a code in the address of its page at Catagolue.
const IN_ADDRESS: &str = "/object/";

/// Whether a word is an object's code, or the address of the code's page at Catagolue.
pub fn is_code(text: &str) -> bool {
    Code::has_prefix(code_text(text))
}

pub fn has_signature(head: &TextHead) -> bool {
    head.body.first().is_some_and(|line| is_code(line.text))
}

fn code_text(text: &str) -> &str {
    let text = text.trim().trim_matches(['"', '\'', '`', '.', ',']);
    match text.split_once(IN_ADDRESS) {
        Some((site, rest)) if site.contains("catagolue") => {
            let path = rest.split(['?', '#']).next().unwrap_or(rest);
            path.trim_end_matches('/')
        }
        _ => text,
    }
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let head = TextHead::of(text)?;
    let line = match head.body[..] {
        [line] => line,
        [_, extra, ..] => {
            let extra_text = quoted(extra.text);
            return Err(extra.error(format_args!(
                "{extra_text} follows a code, and only one code can be opened at a time"
            )));
        }
        [] => return Err(head.unrecognised()),
    };
    let words = code_text(line.text);
    let (spelling, rule) = words.split_once([' ', '\t', '/']).unwrap_or((words, ""));
    let spelling = spelling.to_ascii_lowercase();
    let code = Code::parse(&spelling).map_err(|error| line.error(error))?;
    let rule_line = Some(rule.trim())
        .filter(|text| !text.is_empty())
        .map(|text| Line { text, ..line });
    let dimensions = dimensions_of(&code, rule_line, options);
    let stated = StatedRule::parse(rule_line, dimensions, options)?;
    let rule = match stated.effective {
        Some(rule) => rule,
        None => usual_rule(&spelling, dimensions, code.has_layers())?,
    };
    let cells = code.cells(&rule).map_err(|error| {
        let problem = format!("{error}, so give its rule after the code");
        FormatError::needing(NeededOption::Rule, problem).at_line(line.number)
    })?;
    let notice = (rule.states() == 2).then(|| miscount_notice(&spelling, cells.len()));
    let placement = Placement::Free(None);
    Ok(Draft {
        notices: Vec::from_iter(notice.flatten()),
        title: spelling,
        rule: Some(rule),
        topology: stated.topology.or(Some(Topology::infinite(dimensions))),
        ..Draft::of_pattern(Pattern::from_cells(cells)?, Some(dimensions), placement)
    })
}

/// Returns a notice if a still life has more or fewer cells than the number at the start of its code.
fn miscount_notice(code: &str, cells: usize) -> Option<String> {
    let (count, _) = code.strip_prefix("xs")?.split_once('_')?;
    (count.parse() != Ok(cells))
        .then(|| format!("The code is for {count} cells and spells {cells}, so it may be cut off."))
}

/// Chooses the dimensions. A code of one layer is 2D, unless its rule or the options say 3D.
fn dimensions_of(code: &Code, rule: Option<Line>, options: &Options) -> Dimensions {
    let own = rule.filter(|_| options.rule.is_none() && options.asked_dimensions().is_none());
    match own {
        _ if code.has_layers() => Dimensions::Three,
        Some(line) => options.search_path.dimensions_of_flat(line.text, None),
        None => options.dimensions_of_flat(None),
    }
}

/// The rule of a code that names none: in 3D the catalogue's, and otherwise Life's counts for a code of one layer.
fn usual_rule(code: &str, dimensions: Dimensions, has_layers: bool) -> Result<Rule, FormatError> {
    if dimensions == Dimensions::Two {
        return Ok(Rule::LIFE);
    }
    let life = Rule::LIFE.in_3d().filter(|_| !has_layers);
    catalogue::usual_rule(code).or(life).ok_or_else(|| {
        FormatError::needing(
            NeededOption::Rule,
            "this 3D code is not in the catalogue, so it needs its rule after the code",
        )
    })
}
