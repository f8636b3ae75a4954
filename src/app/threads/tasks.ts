// What a verb can have done on any thread. Each task takes and gives plain data.
import { located } from "../../core/errors.js";
import type { Pattern } from "../../formats/reader/reader.js";
import { placeOf, type Source } from "../source.js";
import { type Job, patternOf, runJob } from "../job.js";
import type { Settings } from "../options/settings.js";
import { infoOf } from "../info.js";
import { type Context, planRun } from "../../plan/planner.js";

interface Question {
  source: Source;
  settings: Settings;
}

const tasks = {
  async run(job: Job, context: Context) {
    const { summary, error } = await runJob(job, context);
    return { summary, errorCode: error?.code };
  },
  info: withPattern(infoOf),
  plan: withPattern((pattern, settings, context) => planRun(pattern, settings, false, context)),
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
  return async ({ source, settings }: Question, context: Context): Promise<T> => {
    try {
      return await use(await patternOf({ source, settings }, context), settings, context);
    } catch (error) {
      throw located(error, placeOf(source));
    }
  };
}
