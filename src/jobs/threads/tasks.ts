// The work that a verb can do on the main thread or on a worker. Each task takes and gives plain
// data.
import { chosenSettingsOf } from "../../app/chosen.js";
import type { Context } from "../../app/context.js";
import { infoOf } from "../../app/info.js";
import { patternOf, type Request } from "../../app/load.js";
import type { Settings } from "../../app/options/settings.js";
import { planFor } from "../../app/pipeline.js";
import { placeOf } from "../../app/source.js";
import type { Pattern } from "../../cells/pattern.js";
import { located } from "../../core/errors.js";
import { type Job, runJob } from "../job.js";
import { sendable } from "../sent-plan.js";

const tasks = {
  async run(job: Job, context: Context) {
    const { summary, error } = await runJob(job, context);
    return { summary, errorCode: error?.code };
  },
  info: withPattern(infoOf),
  plan: withPattern(async (pattern, given, context) => {
    // The label has a line of its own in the terminal, and takes no room from the picture.
    const { settings, report } = await chosenSettingsOf(
      pattern,
      { ...given, label: false },
      "film",
      context,
    );
    return {
      plan: sendable(await planFor(pattern, settings, { ...context, given })),
      choice: report?.choice,
    };
  }),
};

export type TaskName = keyof typeof tasks;
export type InputOf<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

export const TASKS: {
  [Name in TaskName]: (input: InputOf<Name>, context: Context) => Promise<ResultOf<Name>>;
} = tasks;

/** For the verbs that write no file: loads the pattern, and names it in whatever goes wrong. */
function withPattern<T>(
  use: (pattern: Pattern, settings: Settings, context: Context) => Promise<T>,
) {
  return async (request: Request, context: Context): Promise<T> => {
    try {
      return await use(await patternOf(request, context), request.settings, context);
    } catch (error) {
      throw located(error, placeOf(request.source));
    }
  };
}
