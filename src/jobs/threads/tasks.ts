// The tasks that a subcommand can run either on the main thread or on a worker. Each takes and
// returns plain data, which can be sent between threads.
import type { Context } from "../../app/context.js";
import { analysePattern } from "../../app/info.js";
import { type PatternRequest, preparePattern } from "../../app/load.js";
import type { Settings } from "../../app/options/settings.js";
import { planPreview } from "../../app/pipeline.js";
import { errorPlaceOf } from "../../app/source.js";
import { resolveAutoSettings } from "../../app/with-auto.js";
import type { Pattern } from "../../cells/pattern.js";
import { withPlace } from "../../core/errors.js";
import { type Job, runJob } from "../job.js";
import { serialisePlan } from "../serialise-plan.js";

const tasks = {
  /** Makes and saves one output, for `life run`, `life compare` and `life batch`. */
  async run(job: Job, context: Context) {
    const { summary, error } = await runJob(job, context);
    return { summary, errorCode: error?.code };
  },
  /** Analyses a pattern, for `life info`. */
  info: withPattern(analysePattern),
  /** Plans a run for `life play`, which then draws it on the main thread. */
  plan: withPattern(async (pattern, given, context) => {
    // The label has a line of its own in the terminal, and takes no room from the picture.
    const { settings, report } = await resolveAutoSettings(
      pattern,
      { ...given, label: false },
      "film",
      context,
    );
    return {
      plan: serialisePlan(await planPreview(pattern, settings, { ...context, given })),
      choice: report?.choice,
    };
  }),
};

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

/** The same table, typed so that `TASKS[name](input)` checks when `name` is generic. */
export const TASKS: {
  [Name in TaskName]: (input: TaskInput<Name>, context: Context) => Promise<TaskResult<Name>>;
} = tasks;

/**
 * Makes a task that loads a request's pattern and passes it to `use`. Its errors name the input.
 */
function withPattern<T>(
  use: (pattern: Pattern, settings: Settings, context: Context) => Promise<T>,
) {
  return async (request: PatternRequest, context: Context): Promise<T> => {
    try {
      return await use(await preparePattern(request, context), request.settings, context);
    } catch (error) {
      throw withPlace(error, errorPlaceOf(request.source));
    }
  };
}
