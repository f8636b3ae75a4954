import { rulesOf, sourcesOf } from "../../app/comparison.js";
import { LifeError } from "../../core/errors.js";
import { namesFor, rulePathIn } from "../../formats/find-rule.js";
import { NODE_SOURCES } from "../../io/sources.js";
import { statOf } from "../../io/stat.js";
import { parseRule, ruleSpelt } from "../../rules/families.js";
import type { Job } from "../job.js";

/** A given rule that no job can find is refused once, before any work. `typed` is that of --rule. */
export function checkRulesExist(jobs: Job[], typed: string | undefined, manifest?: string): void {
  for (const rule of new Set(jobs.flatMap(rulesOf))) {
    const path = rulePathIn(rule);
    const isFoundBy = (job: Job) =>
      sourcesOf(job).some((source) =>
        namesFor(rule).some(
          (name) => NODE_SOURCES.ruleFiles(source, job.settings.rulePath).named(name)[0],
        ),
      );
    if (path ? statOf(path) : (namesFor(rule).find(ruleSpelt) ?? jobs.some(isFoundBy))) continue;
    try {
      if (path) throw new LifeError("usage", `no such rule file: ${path}`, "Check the path.");
      parseRule(rule);
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      const { problem, remedy } = error;
      if (rule === typed) throw new LifeError("usage", `--rule: ${problem}`, remedy);
      throw new LifeError("input", problem, remedy, { file: manifest });
    }
  }
}
