package crosscheck_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hexagram-cp/hexagram/crosscheck"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

func TestJudgement(t *testing.T) {
	small, large, vast := oneToThree(9), oneToThree(1_000_000), oneToThree(1<<40)
	highest := vast.Clone()
	highest.Maximize(highest.Variables()[0])
	right, alsoRight := saying("a", 1, 2, 3), saying("b", 3, 1, 2)
	type list = []strategies.Strategy
	for _, tt := range []struct {
		name     string
		model    *model.Model
		check    crosscheck.Check
		query    strategies.Query
		list     list
		verdict  crosscheck.Status
		culprits string
		says     string
	}{
		{name: "order does not matter", model: vast, check: crosscheck.CheckAll, list: list{right, alsoRight},
			verdict: crosscheck.Solved, says: "a found 3 solutions\nb found 3 solutions"},
		{name: "a limit leaves a choice", model: small, check: crosscheck.CheckAll, query: strategies.Query{Limit: 1}, list: list{right, alsoRight},
			verdict: crosscheck.Solved, says: "brute force found 1 or more solutions"},
		{name: "a sorted limit leaves none", model: vast, check: crosscheck.CheckAll, query: strategies.Query{Limit: 2, Sorted: true}, list: list{right, saying("b", 1, 3)},
			verdict: crosscheck.Disagreement, culprits: "b", says: "it missed the solution [2], which a found"},
		{name: "over nothing", model: small, check: crosscheck.CheckAll, query: strategies.Query{Over: []model.Operand{}}, list: list{right, alsoRight},
			verdict: crosscheck.Solved, says: "brute force found 1 solution"},
		{name: "invalid solution", model: vast, check: crosscheck.CheckFirst, list: list{right, alsoRight, saying("c", 4)},
			verdict: crosscheck.Disagreement, culprits: "c", says: "c is wrong: [4] is not a solution"},
		{name: "a minority with a smaller solution", model: vast, check: crosscheck.CheckFirst, list: list{right, saying("b", 2), saying("c", 2)},
			verdict: crosscheck.Disagreement, culprits: "b c", says: "a found the smaller solution [1]"},
		{name: "better, from one that stopped", model: highest, check: crosscheck.CheckFirst, list: list{saying("a", 2).then(giveUp), saying("b", 1)},
			verdict: crosscheck.Disagreement, culprits: "b", says: "a found the better solution [2]"},
		{name: "a solution against none", model: vast, check: crosscheck.CheckFirst, list: list{saying("z"), right},
			verdict: crosscheck.Disagreement, culprits: "z", says: "z found no solution, which is wrong"},
		{name: "a solution against a count of 0", model: vast, check: crosscheck.CheckCount, list: list{saying("z"), right},
			verdict: crosscheck.Disagreement, culprits: "z", says: "a found the valid solution [1]"},
		{name: "a majority is no proof", model: vast, check: crosscheck.CheckCount, list: list{right, alsoRight, saying("c", 1, 2)},
			verdict: crosscheck.Disagreement, says: "nothing shows which is wrong"},
		{name: "a dispute calls the referee", model: large, check: crosscheck.CheckCount, list: list{right, saying("b", 1, 2), saying("c", 1, 2)},
			verdict: crosscheck.Disagreement, culprits: "b c", says: "brute force found 3 solutions"},
		{name: "all wrong alike", model: small, check: crosscheck.CheckFirst, list: list{saying("a", 2), saying("b", 2)},
			verdict: crosscheck.Disagreement, culprits: "a b", says: "brute force found the smaller solution [1]"},
		{name: "equal counts of other solutions", model: vast, check: crosscheck.CheckAll, list: list{saying("a", 1, 2), saying("b", 1, 3)},
			verdict: crosscheck.Disagreement, culprits: "a b", says: "it missed the solution [3], which b found"},
		{name: "all repeat alike", model: vast, check: crosscheck.CheckAll, list: list{saying("a", 1, 2, 3, 1), saying("b", 1, 2, 3, 1)},
			verdict: crosscheck.Disagreement, culprits: "a b", says: "it visited [1] twice"},
		{name: "one is no quorum", model: small, check: crosscheck.CheckCount, list: list{right, saying("b").then(decline), saying("c").then(giveUp)},
			verdict: crosscheck.Undecided, says: "b declined: too large\nc stopped: tired"},
		{name: "two are", model: vast, check: crosscheck.CheckCount, list: list{saying("c").then(explode), right, alsoRight},
			verdict: crosscheck.Solved, says: "crosscheck_test.explode, line"},
		{name: "brute force does not know shards", model: small, check: crosscheck.CheckCount, query: strategies.Query{Shard: strategies.Shard{Index: 1, Total: 1000}}, list: list{right, alsoRight},
			verdict: crosscheck.Solved},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r, err := newChecker(t, tt.model, crosscheck.Options{}, tt.list...).Run(t.Context(), tt.check, tt.query)
			if err != nil || r.Verdict != tt.verdict || !slices.Equal(r.Culprits(), strings.Fields(tt.culprits)) || !strings.Contains(r.String(), tt.says) {
				t.Errorf("got %s, culprits %q, %v:\n%v\nwant %s, culprits %q, and %q", r.Verdict, r.Culprits(), err, r, tt.verdict, tt.culprits, tt.says)
			}
			if r.Verdict != crosscheck.Solved && (r.Solution != nil || r.Count != nil) {
				t.Errorf("the verdict %s comes with the answer %v %v", r.Verdict, r.Solution, r.Count)
			}
		})
	}
}

// Past the solutions that are held, only the digest tells sets apart.
func TestLongEnumerationsAreComparedWhole(t *testing.T) {
	const n = 1<<18 + 10
	m := model.New()
	m.Var("x", model.Range(0, 1<<40))
	values := make([]int64, n)
	for i := range values {
		values[i] = int64(i)
	}
	right := saying("a", values...)
	values[n-1] = n - 2
	r, err := crosscheck.All(t.Context(), m, right, saying("b", values...))
	if err != nil || r.Verdict != crosscheck.Disagreement || r.Finished != 2 {
		t.Errorf("got %s, %v:\n%v\nwant a disagreement", r.Verdict, err, r)
	}
}
