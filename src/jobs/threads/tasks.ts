// The work that a verb can do on the main thread or on a worker. Each task takes and gives plain
// data.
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
  async run(job: Job, context: Context) {
    const { summary, error } = await runJob(job, context);
    return { summary, errorCode: error?.code };
  },
  info: withPattern(analysePattern),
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

export const TASKS: {
  [Name in TaskName]: (input: TaskInput<Name>, context: Context) => Promise<TaskResult<Name>>;
} = tasks;

/** For the verbs that write no file: loads the pattern, and names it in whatever goes wrong. */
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
