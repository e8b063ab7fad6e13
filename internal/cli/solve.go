package cli

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/hexagram-cp/hexagram/crosscheck"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

func (a *app) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [INPUT...]",
		Short: "Print the smallest solution of each puzzle",
		Long:  "Print the lexicographically smallest solution of each puzzle, laid out as the puzzle is.\n\n" + inputHelp,
		Example: `  hexagram solve examples/killer.txt
  hexagram solve --limit 3 queens:8
  hexagram solve --json --timeout 10s < many.txt`,
	}
	strategy := strategyFlag(cmd)
	all := cmd.Flags().Bool("all", false, "print every solution, in increasing order")
	limit := limitFlag(cmd, "print the `N` smallest solutions")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		n, err := limit()
		if err != nil {
			return err
		}
		if !*all && n == 0 {
			return a.forEachWith(cmd.Context(), *strategy, a.items(args), solve)
		}
		return a.forEachWith(cmd.Context(), *strategy, a.items(args), func(ctx context.Context, s *single, it item, p *printer) error {
			return solveAll(ctx, s, it, p, n)
		})
	}
	return cmd
}

func solve(ctx context.Context, s *single, it item, p *printer) error {
	ans, err := s.smallest(ctx, it)
	if err == nil {
		p.print(it, ans)
	}
	return err
}

// smallest asks for the puzzle's answer, which the command needs there to be.
func (s *single) smallest(ctx context.Context, it item) (answer, error) {
	ans, err := s.ask(ctx, it, func(ctx context.Context, session *strategies.Session) (strategies.Result, error) {
		return session.Smallest(ctx, strategies.Query{Clues: it.Clues})
	})
	if ans.status == crosscheck.NoSolution {
		s.exit.raise(negative)
	}
	return ans, err
}

// solveAll prints solutions as they are found, since there may be no end to them.
func solveAll(ctx context.Context, s *single, it item, p *printer, limit uint64) error {
	list := listing{printer: p, item: it, flushed: time.Now()}
	ans, err := s.ask(ctx, it, func(ctx context.Context, session *strategies.Session) (strategies.Result, error) {
		return session.Each(ctx, strategies.Query{Clues: it.Clues, Limit: limit, Sorted: true}, list.add)
	})
	if ans.status == crosscheck.NoSolution {
		s.exit.raise(negative)
	}
	if err != nil { // an interruption is no time-out, and needs no message
		ans.trouble = ""
	}
	switch {
	case p.json && list.first != nil:
		ans.solution, ans.counting = list.first, true
		p.explain(it, &ans)
		p.out.Raw(append([]byte("],"), jsonLine(ans.record(it))[1:]...))
	case err == nil && ans.status != crosscheck.Solved:
		p.print(it, ans)
	}
	return err
}

// A listing writes the solutions of one puzzle. As JSON, they are an array that
// opens the puzzle's object.
type listing struct {
	*printer
	item    item
	first   model.Solution
	listed  int
	flushed time.Time
}

func (l *listing) add(s model.Solution) bool {
	// The first solutions go out one by one, in case the next is long in coming.
	// Only a flood of them is worth gathering.
	const trickle, patience = 1000, 20 * time.Millisecond
	first := l.first == nil
	if first {
		l.first = append(model.Solution{}, s...)
	}
	if l.json {
		l.addJSON(l.item.cells(s), first)
	} else {
		l.solution(l.item, s)
	}
	if l.listed++; l.listed <= trickle || time.Since(l.flushed) > patience {
		l.out.Flush()
		l.flushed = time.Now()
	}
	return true
}

func (l *listing) addJSON(cells []int64, first bool) {
	l.text = append(l.text[:0], ",["...)
	if first {
		l.text = slices.Replace(l.text, 0, 1, []byte(`{"solutions":[`)...)
	}
	for i, v := range cells {
		if i > 0 {
			l.text = append(l.text, ',')
		}
		l.text = strconv.AppendInt(l.text, v, 10)
	}
	l.out.Raw(append(l.text, ']'))
}
