//! What a program is to be tested on, and what is known about how it is run.

use crate::api::{self, Rejection, RejectionReason};
use crate::curves::{Case, DEFAULT_SEED, Input, Options, Variant, check};

/// The most time that shrinking takes, unless the caller says.
pub const DEFAULT_SHRINK_SECONDS: f64 = 10.0;
/// The most runs that a caller may make side by side.
pub const MAX_PARALLEL: i64 = 256;
/// A longer name is cut, because each of the many inputs that one text can hold gets a copy.
const NAME_BYTES: usize = 300;

#[derive(Clone)]
pub struct Plan {
    pub variant: Variant,
    pub seed: u64,
    /// How many inputs of the seed's sequence follow the complete set. `None` stands for the seed's
    /// packed inputs, which find more in fewer runs.
    pub generated: Option<u64>,
    /// The caller's own inputs.
    pub own: Vec<Case>,
    /// They come straight after the complete set, and are all run whatever has failed.
    pub scores_own: bool,
    /// How many runs the caller makes side by side.
    pub parallel: usize,
    /// The caller's limit for one run, in seconds, if it is known.
    pub time_limit: Option<f64>,
    pub shrink_seconds: f64,
    /// All runs are made in one folder.
    pub shared_folder: bool,
    /// The source has a line that opens a file.
    pub opens_file: bool,
    /// The caller carries out the mends that change what a program is given. A caller of
    /// `TestProgram` does not: it is promised official inputs on stdin.
    pub mends_input: bool,
    /// Whether to look for the cause of a failure, once it has been shrunk.
    pub explains: bool,
}

impl Plan {
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            seed: DEFAULT_SEED,
            generated: None,
            own: Vec::new(),
            scores_own: false,
            parallel: 1,
            time_limit: None,
            shrink_seconds: DEFAULT_SHRINK_SECONDS,
            shared_folder: false,
            opens_file: false,
            mends_input: false,
            explains: true,
        }
    }
}

/// The tests of a plan, which are numbered from 0: the complete set, and then the further ones.
pub struct Tests<'a> {
    plan: &'a Plan,
    pub complete_set: Vec<Case>,
    packed: Vec<Case>,
}

impl<'a> Tests<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let packed =
            plan.generated.map_or_else(|| plan.variant.packed_cases(plan.seed), |_| Vec::new());
        Self { plan, complete_set: plan.variant.complete_set(), packed }
    }

    pub fn count(&self) -> u64 {
        let listed = self.complete_set.len() + self.plan.own.len() + self.packed.len();
        listed as u64 + self.plan.generated.unwrap_or(0)
    }

    /// The caller's own inputs, if they are scored.
    pub fn scored(&self) -> &'a [Case] {
        if self.plan.scores_own { &self.plan.own } else { &[] }
    }

    /// The tests after the complete set. Unless they are scored, the caller's own come after the edge
    /// cases, and before those drawn at random.
    pub fn further(&self) -> impl Iterator<Item = Case> + Send {
        let generated = self.plan.generated.unwrap_or(0).try_into().unwrap_or(usize::MAX);
        let sequence = move || self.plan.variant.cases(self.plan.seed).take(generated);
        let listed = self.plan.own[self.scored().len()..].iter().chain(&self.packed).cloned();
        let edge_cases = sequence().take_while(|case| !case.is_random);
        self.scored()
            .iter()
            .cloned()
            .chain(edge_cases)
            .chain(listed)
            .chain(sequence().filter(|case| case.is_random))
    }
}

impl TryFrom<api::Start> for Plan {
    type Error = Rejection;

    fn try_from(start: api::Start) -> Result<Self, Rejection> {
        let options = Options::try_from(start.variant.unwrap_or_default())?;
        let variant =
            options.of(options.problem.ok_or_else(|| invalid("variant.problem must be set"))?);
        let shrink_seconds = start.shrink_seconds.unwrap_or(DEFAULT_SHRINK_SECONDS);
        check("runs", start.runs.unwrap_or(0), 0..=i64::MAX)?;
        check("jobs", start.jobs, 0..=MAX_PARALLEL)?;
        check_seconds("time_limit_seconds", start.time_limit_seconds)?;
        check_seconds("shrink_seconds", shrink_seconds)?;
        let own = own_cases(&start.inputs, &start.input_names, variant.into())?;
        Ok(Self {
            seed: start.seed.unwrap_or(DEFAULT_SEED),
            generated: start.runs.map(|runs| runs as u64),
            own,
            parallel: start.jobs.max(1) as usize,
            time_limit: Some(start.time_limit_seconds).filter(|&seconds| seconds > 0.0),
            shrink_seconds,
            shared_folder: start.shared_folder,
            opens_file: start.opens_file,
            ..Self::new(variant)
        })
    }
}

/// A request's own inputs. Each text must be of one of the problems that `options` allow.
pub fn own_cases(
    texts: &[String],
    names: &[String],
    options: Options,
) -> Result<Vec<Case>, Rejection> {
    let mut own = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let mut name = names.get(index).cloned().unwrap_or_else(|| format!("inputs[{index}]"));
        name.truncate(name.floor_char_boundary(NAME_BYTES));
        let inputs = Input::read_all(text.as_bytes(), options);
        let inputs = inputs.map_err(|fault| invalid(format!("inputs[{index}]: {fault}")))?;
        own.extend(inputs.into_iter().map(|input| Case::new(&name, input)));
    }
    Ok(own)
}

pub fn invalid(cause: impl std::fmt::Display) -> Rejection {
    Rejection::new(RejectionReason::InvalidArgument, cause)
}

/// Checks that the field called `name` is a length of time.
pub fn check_seconds(name: &str, value: f64) -> Result<(), Rejection> {
    if value >= 0.0 {
        Ok(())
    } else {
        Err(invalid(format!("{name} is {value}, but must be 0 or more")))
    }
}
