import { beforeAll, expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';

let report;
beforeAll(async () => {
  report = await digestFiles({
    'go.mod': 'module example.com/app\n',
    'shape.go': `package app
type Shape interface{ Area() int }
type Square struct{}
func (s *Square) Area() int { return 4 }
func Total(s Shape) int { return s.Area() }
`,
    'jobs.py': `class Job:
    def run(self): ...
class Mail(Job):
    def run(self):
        return 'sent'
def start(job: Job):
    job.run()
`,
  });
});

test.each([
  ['Go', 'Square.Area', 'return 4', 'example.com/app.Total', 'Shape.Area'],
  ['Python', 'Mail.run', "return 'sent'", 'jobs.start', 'Job.run'],
])('verbs recall a method and cross its interface in %s', async (_language, name, body, caller, crossed) => {
  expect(await askText(report, 'recall', { name })).toContain(body);
  for (const verb of ['context', 'impact']) {
    const answer = await askText(report, verb, { name });
    expect(answer).toContain(caller);
    expect(answer).toContain(crossed);
  }
  expect(await askText(report, 'trace', { from: caller, to: name })).toContain(crossed);
});
