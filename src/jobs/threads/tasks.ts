// The tasks that a subcommand can run either on the main thread or on a worker. Each takes and
// returns plain data, which can be sent between threads.
import type { Context } from "../../app/context.js";
import { analysePattern } from "../../app/info.js";
import { type PatternRequest, preparePattern } from "../../app/load.js";
import type { Settings } from "../../app/options/settings.js";
import type { Report } from "../../app/options/write-settings.js";
import { planPreview } from "../../app/pipeline.js";
import { errorPlaceOf } from "../../app/source.js";
import { resolveAutoSettings } from "../../app/with-auto.js";
import { joinReports, resolveScript } from "../../app/with-script.js";
import type { Pattern } from "../../cells/pattern.js";
import { withPlace } from "../../core/errors.js";
import { type Job, runJob } from "../job.js";
import type { BlockJob } from "../markdown/render-block.js";
import { serialisePlan } from "../serialise-plan.js";
import type { PageJob } from "../studio/page.js";

const tasks = {
  /** Makes and saves one output, for `life run`, `life compare` and `life batch`. */
  async run(job: Job, context: Context) {
    const { summary, error } = await runJob(job, context);
    return { summary, errorCode: error?.code };
  },
  /** Writes the page of `life studio`. */
  page: async (job: PageJob, context: Context) =>
    (await import("../studio/page.js")).writePage(job, context),
  /** Parses a page for `life docs`. On a worker, a signal can stop a page that is slow to parse. */
  findBlocks: async (text: string) => (await import("../markdown/blocks.js")).findBlocks(text),
  /** Makes the images of one of that page's blocks. */
  renderBlock: async (job: BlockJob, context: Context) =>
    (await import("../markdown/render-block.js")).renderBlock(job, context),
  /** Analyses a pattern, for `life info`. */
  info: withPattern(analysePattern),
  /** Plans a run for `life play`, which then draws it on the main thread. */
  plan: withPattern(async (pattern, given, context, script) => {
    // The label has a line of its own in the terminal, and takes no room from the picture. The
    // notes of a script are not shown there.
    const { settings, report } = await resolveAutoSettings(
      pattern,
      { ...given, label: false, notes: undefined },
      "film",
      context,
    );
    return {
      plan: serialisePlan(await planPreview(pattern, settings, { given, ...context })),
      // The colours are chosen where the run is drawn, and a script may have set some.
      settings: given,
      choice: joinReports(script, report)?.choice,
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
  use: (pattern: Pattern, settings: Settings, context: Context, script?: Report) => Promise<T>,
) {
  return async (asked: PatternRequest, outer: Context): Promise<T> => {
    try {
      const { request, context, report } = await resolveScript(asked, undefined, outer);
      return await use(await preparePattern(request, context), request.settings, context, report);
    } catch (error) {
      throw withPlace(error, errorPlaceOf(asked.source));
    }
  };
}
