package cli

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/hexagram-cp/hexagram/crosscheck"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A single is one worker's use of the strategy that --strategy names.
type single struct {
	*app
	strategy strategies.Strategy
	sessions shapeCache[*strategies.Session]
	outcome  [1]crosscheck.Outcome // of the last answer
}

// A question is put to the session of a puzzle's shape.
type question func(context.Context, *strategies.Session) (strategies.Result, error)

// forEachWith is forEach for the commands that use one strategy.
func (a *app) forEachWith(ctx context.Context, name string, items iter.Seq[item], handle func(context.Context, *single, item, *printer) error) error {
	strategy, err := a.lookup(name)
	if err != nil {
		return err
	}
	return a.forEach(ctx, items, func() handler {
		s := &single{app: a, strategy: strategy}
		return func(ctx context.Context, it item, p *printer) error { return handle(ctx, s, it, p) }
	})
}

// ask compiles the puzzle's shape if need be, and puts the question, all within
// the time limit. The answer lasts until the next. The error is that of ctx, if
// its end is what left the answer undecided.
func (s *single) ask(ctx context.Context, it item, q question) (answer, error) {
	limited, cancel := s.withTimeout(ctx)
	defer cancel()
	var result strategies.Result
	session, err := s.sessions.get(it.Shape, func() (*strategies.Session, error) {
		return strategies.Compile(limited, s.strategy, it.Shape.Model)
	})
	if err == nil {
		result, err = q(limited, session)
	}
	s.outcome[0] = outcomeOf(s.strategy, result, err)
	ans := answer{status: s.outcome[0].Status, solution: result.Solution, outcomes: s.outcome[:]}
	if err != nil {
		ans.status, ans.trouble = crosscheck.Undecided, s.whyUnfinished(it, s.outcome[0])
		return ans, ctx.Err()
	}
	ans.count, ans.limited = result.Count, result.Limited
	return ans, nil
}

// whyUnfinished says why a strategy gave no answer.
func (a *app) whyUnfinished(it item, o crosscheck.Outcome) string {
	if o.Status != crosscheck.Stopped {
		cause := strings.TrimPrefix(o.Err.Error(), o.Name+": ")
		cause = strings.TrimSuffix(strings.TrimPrefix(cause, "declined: "), ": declined")
		return fmt.Sprintf("%s %s: %s", o.Name, o.Status, cause)
	}
	why := fmt.Sprintf("%s ran out of time (--timeout %v)", o.Name, a.timeout)
	if objective, ok := it.Shape.Model.Objective(); ok && o.Result.Solution != nil {
		why += fmt.Sprintf("; its best so far has %v = %d, and --json shows it", objective.Var, o.Result.Solution.Value(objective.Var))
	}
	return why
}
