//! Reads a matrix of 0s and 1s, from a spreadsheet, numpy, pandas, R or JSON.

use life::{ALIVE, Dimensions, Pattern, PatternBuilder};
use scene::{Draft, Placement};

use super::fields::{
    self, FULL_SHADE, Row, is_comment, is_heading, is_numbering, is_tick, state_of,
};
use crate::patterns::common::Metadata;
use crate::text::{Line, indented_lines, quoted};
use crate::{FormatError, NeededOption};

/// Just 8 positions have coordinates that are all 0 or 1, so this many rows, read as a cell list, must repeat one.
const ROWS_THAT_REPEAT: usize = 9;

pub(super) struct Matrix {
    pattern: Pattern,
    metadata: Metadata,
    notices: Vec<String>,
    pub width: usize,
    pub height: usize,
    has_row_labels: bool,
    /// The values in the first rows, from which to judge whether the table could be a cell list.
    first_rows: Vec<Vec<u8>>,
}

/// The lines before a matrix's values: titles, column labels and a size.
#[derive(Default)]
struct MatrixHeader {
    last_line: usize,
    has_row_labels: bool,
    /// The matrix's two sides in either order, which files from programming courses often start with.
    size: Option<[usize; 2]>,
    notice: Option<String>,
}

impl MatrixHeader {
    fn of(text: &str, highest_state: u8) -> Self {
        let mut header = Self::default();
        let mut labels = Vec::new();
        for row in fields::rows(text) {
            let fields = row.fields();
            let is_gap = fields.iter().all(|field| field.is_empty());
            let size = match fields[..] {
                [first, second] => first.parse().ok().zip(second.parse().ok()),
                _ => None,
            };
            if is_heading(&fields) || is_numbering(&fields, highest_state) {
                header.notice = Some(format!(
                    "{} is taken for a heading, and not for cells.",
                    quoted(row.line.text.trim())
                ));
                labels = fields;
            } else if let Some((first @ 2.., second @ 2..)) =
                size.filter(|_| highest_state == ALIVE && header.size.is_none())
            {
                header.size = Some([first, second]);
            } else if !is_gap || (header.last_line == 0 && !row.line.text.is_empty()) {
                let has_corner = labels.len() > 2 && labels[0].is_empty() && !labels[2].is_empty();
                let lacks_corner = labels.len() + 1 == fields.len() && is_numbering(&labels, ALIVE);
                // An empty first field is not a row label, since a list may just begin in the second column.
                header.has_row_labels = (has_corner || lacks_corner) && fields.first() != Some(&"");
                break;
            }
            header.last_line = row.line.number;
        }
        header
    }
}

impl Matrix {
    pub fn read(text: &str, highest_state: u8) -> Result<Self, FormatError> {
        if fields::is_nested_deeply(text) {
            let problem =
                "it is an array of three dimensions: write a 3D pattern as a list of x,y,z";
            return Err(FormatError::new(problem));
        }
        let MatrixHeader {
            last_line,
            has_row_labels,
            size,
            notice,
        } = MatrixHeader::of(text, highest_state);
        let mut builder = PatternBuilder::default();
        let mut first_rows = Vec::new();
        let mut width = 0;
        let mut height = 0;
        let mut tick = None;
        let mut rows = fields::rows(text).skip_while(|row| row.line.number <= last_line);
        while let Some(row) = rows.next() {
            let line = row.line;
            // Trimming a tab-separated line has removed its trailing empty fields, so its rows may be short.
            let is_trimmed = row.delimiter == Some('\t');
            let fields = row.fields();
            if line.text.is_empty() && !is_trimmed {
                continue;
            }
            if is_heading(&fields) {
                let has_values =
                    |row: &Row| !row.line.text.is_empty() && !is_heading(&row.fields());
                if rows.any(|row| has_values(&row)) {
                    return Err(line.error("there are words in the middle of the matrix"));
                }
                break;
            }
            let fields = fields
                .get(usize::from(has_row_labels)..)
                .unwrap_or_default();
            if height > 0 && fields.len() != width && !is_trimmed {
                return Err(line.error(format_args!(
                    "it has {} fields, and the matrix is {width} wide",
                    fields.len()
                )));
            }
            if let Some(other) = fields
                .iter()
                .find(|&&field| is_tick(field) && *tick.get_or_insert(field) != field)
            {
                return Err(line.error(format_args!(
                    "{other:?} is a second mark: a matrix has 0 for empty cells and 1 for live ones"
                )));
            }
            let states = states_of(line, fields, highest_state)?;
            builder
                .push_row([0, height as i64, 0], &states)
                .map_err(|error| line.error(error))?;
            width = width.max(fields.len());
            height += 1;
            let values = fields
                .iter()
                .zip(states)
                .filter(|(field, _)| !field.is_empty());
            let values: Vec<_> = values.map(|(_, state)| state).collect();
            if first_rows.len() < ROWS_THAT_REPEAT && !values.is_empty() {
                first_rows.push(values);
            }
        }
        if height == 0 {
            return Err(FormatError::new("it has no row of a matrix"));
        }
        if size.is_some_and(|size| size != [width, height] && size != [height, width]) {
            return Err(FormatError::new(format!(
                "its first numbers are not the size of its matrix, {width}x{height}"
            )));
        }
        let mut metadata = Metadata::default();
        for line in indented_lines(text).filter(is_comment) {
            metadata.add_tagged(line.unindented());
        }
        Ok(Self {
            pattern: builder.finish(),
            metadata,
            notices: notice.into_iter().collect(),
            width,
            height,
            has_row_labels,
            first_rows,
        })
    }

    pub fn makes_sense_as_list(&self) -> bool {
        let rows = &self.first_rows;
        let mut places: Vec<_> = rows.iter().map(|row| &row[..row.len().min(3)]).collect();
        places.sort_unstable();
        places.dedup();
        let empty = rows.iter().filter(|row| row.get(3) == Some(&0)).count();
        !self.has_row_labels && places.len() == rows.len() && 2 * empty <= rows.len()
    }

    pub fn draft(self) -> Draft {
        let draft = Draft::of_pattern(self.pattern, Some(Dimensions::Two), Placement::Free(None));
        self.metadata.apply_to(Draft {
            notices: self.notices,
            ..draft
        })
    }
}

fn states_of(line: Line, fields: &[&str], highest_state: u8) -> Result<Vec<u8>, FormatError> {
    let state = |field: &&str| match state_of(field) {
        Some(state) if state <= highest_state => Ok(state),
        Some(FULL_SHADE) => Ok(ALIVE),
        Some(state) => {
            let problem = format!(
                "{state} is not 0 or 1, and a table with more states must be opened as a matrix, with its rule"
            );
            Err(FormatError::needing(NeededOption::Matrix, problem).at_line(line.number))
        }
        None => Err(line.error(format_args!(
            "{} is not a cell of a matrix: use 0 for an empty one, and 1 for a live one",
            quoted(field)
        ))),
    };
    fields.iter().map(state).collect()
}
