package crosscheck

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// judge weighs the outcomes.
func (t *trial) judge(ctx context.Context) Report {
	r := Report{Verdict: Undecided, Outcomes: t.outcomes}
	var first *Outcome // to finish
	differ := false
	for i := range t.outcomes {
		o := &t.outcomes[i]
		if o.Status == Failed {
			r.Failed++
		}
		if !o.finished() {
			continue
		}
		r.Finished++
		first = cmp.Or(first, o)
		differ = differ || first != o && !t.same(first, o)
	}
	if first != nil {
		r.ruling = t.weighEvidence(ctx, differ)
		r.Refereed = r.ruling != nil
	}
	switch {
	case differ || t.hasCulprit():
		r.Verdict = Disagreement
	case r.Finished >= t.quorum:
		r.Verdict, r.Solution, r.Count, r.Limited = first.Status, first.Result.Solution, first.Result.Count, first.Result.Limited
	}
	for i := range t.outcomes {
		t.outcomes[i].set = nil // a report that is kept stays small
	}
	return r
}

// weighEvidence gives a fault to each outcome that another, or the referee,
// refutes. It returns the referee's own outcome, if there is one.
func (t *trial) weighEvidence(ctx context.Context, differ bool) *Outcome {
	for i := range t.outcomes {
		for j := range t.outcomes {
			if o := &t.outcomes[i]; i != j && o.finished() && o.Fault == "" {
				o.Fault = t.refute(o, &t.outcomes[j])
			}
		}
	}
	if differ && t.check == CheckCount {
		t.refuteZeros(ctx)
	}
	budget := t.routineCost
	if differ && !t.hasCulprit() {
		budget = t.appealCost
	}
	ruling := t.referee(ctx, budget)
	if ruling == nil {
		return nil
	}
	for i := range t.outcomes {
		if o := &t.outcomes[i]; o.finished() && o.Fault == "" && !t.same(o, ruling) {
			o.Fault = cmp.Or(t.refute(o, ruling), "brute force found "+ruling.answer())
		}
	}
	ruling.set = nil
	return ruling
}

// refuteZeros faults each count of 0 if a strategy that counted more can show a
// solution. A count by itself proves nothing.
func (t *trial) refuteZeros(ctx context.Context) {
	if t.query.Shard != (strategies.Shard{}) {
		return
	}
	search := trial{Checker: t.Checker, check: CheckAll, query: strategies.Query{Clues: t.query.Clues, Limit: 1}}
	for i := range t.outcomes {
		if t.outcomes[i].Status != Solved || !slices.ContainsFunc(t.outcomes, Outcome.deniesUnrefuted) {
			continue
		}
		var witness Outcome
		if search.ask(ctx, &t.entrants[i], &witness); witness.Status != Solved {
			continue
		}
		for j := range t.outcomes {
			if o := &t.outcomes[j]; o.deniesUnrefuted() {
				o.Fault = fmt.Sprintf("%s found the valid solution %s", witness.Name, show(witness.set.held[0]))
			}
		}
	}
}

func (o Outcome) deniesUnrefuted() bool { return o.Status == NoSolution && o.Fault == "" }

func (t *trial) hasCulprit() bool {
	for i := range t.outcomes {
		if t.outcomes[i].Fault != "" {
			return true
		}
	}
	return false
}

// same reports whether two finished outcomes give one answer.
func (t *trial) same(a, b *Outcome) bool {
	switch {
	case a.Status != b.Status:
		return false
	case t.check == CheckFirst:
		return slices.Equal(a.Result.Solution, b.Result.Solution)
	case t.check == CheckAll && t.setIsFixed(a) && a.set.digest != b.set.digest:
		return false
	}
	return a.Result.Count.Cmp(b.Result.Count) == 0
}

// setIsFixed reports whether the query left o no choice of solutions to visit.
func (t *trial) setIsFixed(o *Outcome) bool { return t.query.Sorted || !o.Result.Limited }

// refute returns the proof that the finished outcome o is wrong, if the valid
// solutions in other give one. Other need not have finished.
func (t *trial) refute(o, other *Outcome) string {
	switch {
	case !other.Result.Found:
	case t.check == CheckFirst:
		if word := t.improvement(other.Result.Solution, o); word != "" {
			return fmt.Sprintf("%s found the %s solution %s", other.Name, word, show(other.Result.Solution))
		}
	case t.check == CheckAll && t.setIsFixed(o):
		if s, missed := o.set.lacks(other.set, o.Result.Limited); missed {
			return fmt.Sprintf("it missed the solution %s, which %s found", show(s), other.Name)
		}
	}
	return ""
}

// improvement says in a word how s beats the answer of o, if it does.
func (t *trial) improvement(s model.Solution, o *Outcome) string {
	if !o.Result.Found {
		return "valid"
	}
	switch order := compareObjective(t.model, s, o.Result.Solution); {
	case order < 0:
		return "better"
	case order == 0 && slices.Compare(s, o.Result.Solution) < 0:
		return "smaller"
	}
	return ""
}

// compareObjective is negative if a is better than b, and 0 without an objective.
func compareObjective(m *model.Model, a, b model.Solution) int {
	o, _ := m.Objective() // with none, its Var is a constant
	if o.Maximize {
		a, b = b, a
	}
	return cmp.Compare(a.Value(o.Var), b.Value(o.Var))
}
