package strategies

import (
	"context"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// smallest finds the smallest solution of r, ignoring the objective.
func (s *Session) smallest(ctx context.Context, r Request) (Result, error) {
	solver, ok := s.solver.(SmallestSolver)
	if !ok {
		return s.smallestOver(ctx, r, s.model.Variables())
	}
	r.Limit = 1
	solution, found, err := solver.Smallest(ctx, r)
	if err != nil || !found {
		return Result{}, concluded(ctx, err)
	}
	if err := s.verify(solution, r); err != nil {
		return Result{}, err
	}
	return Result{Found: true, Solution: slices.Clone(solution)}, nil
}

// smallestOver finds a solution of r that is smallest on vars, by lowering and
// then fixing one variable at a time.
func (s *Session) smallestOver(ctx context.Context, r Request, vars []model.Operand) (Result, error) {
	best, err := s.witness(ctx, r)
	if err != nil || !best.Found {
		return Result{}, err
	}
	p := newPath(r, vars)
	asked, nextCheck := 0, longTail
	for depth, x := range vars {
		if best.Solution.Value(x) == p.domains[depth].Min() {
			continue
		}
		if asked++; asked == nextCheck {
			nextCheck *= 2
			if decided, err := s.decides(ctx, p, best.Solution, depth); err != nil {
				return Result{}, err
			} else if decided {
				break
			}
		}
		if best, err = s.push(ctx, p.fixing(best.Solution, depth), model.Objective{Var: x}, best, nil); err != nil {
			return Result{}, err
		}
	}
	return best, nil
}

// optimum finds a solution of r with the best objective. Beside an error it
// returns the best so far.
func (s *Session) optimum(ctx context.Context, r Request, o model.Objective, improved func(model.Solution)) (Result, error) {
	if solver, ok := s.solver.(OptimizingSolver); ok {
		return s.improve(ctx, r, solver, o, improved)
	}
	best, err := s.witness(ctx, r)
	if err != nil || !best.Found {
		return best, err
	}
	if improved != nil {
		improved(best.Solution)
	}
	return s.push(ctx, r, o, best, improved)
}

// improve lets the solver optimise, and checks that each step is an improvement.
func (s *Session) improve(ctx context.Context, r Request, solver OptimizingSolver, o model.Objective, improved func(model.Solution)) (Result, error) {
	var best Result
	var wrong error
	err := s.checked(ctx, r, solver.Improve, func(solution model.Solution) bool {
		if best.Found && cost(o, solution) >= cost(o, best.Solution) {
			wrong = s.wrong("%v is no improvement on %v", solution, best.Solution)
			return false
		}
		best = Result{Found: true, Solution: append(best.Solution[:0], solution...)}
		if improved != nil {
			improved(solution)
		}
		return true
	})
	if wrong != nil {
		return best, wrong
	}
	return best, err
}

// cost returns the objective's value, negated if need be so that less is better.
func cost(o model.Objective, s model.Solution) int64 {
	if o.Maximize {
		return -s.Value(o.Var)
	}
	return s.Value(o.Var)
}

// push improves the solution best until it is optimal for o. It asks in turn for
// any better solution, which ends the search at once if there is none, and for
// one in the better half of what is left, which ends it within 128 rounds.
//
// Invariant: no solution of r costs less than floor.
func (s *Session) push(ctx context.Context, r Request, o model.Objective, best Result, improved func(model.Solution)) (Result, error) {
	floor := r.domain(o.Var).Min()
	if o.Maximize {
		floor = -r.domain(o.Var).Max()
	}
	for halve := false; floor < cost(o, best.Solution); halve = !halve {
		target := cost(o, best.Solution) - 1
		if halve {
			target = floor + (target-floor)/2
		}
		wanted := model.Range(floor, target)
		if o.Maximize {
			wanted = model.Range(-target, -floor)
		}
		var better Result
		if part, possible := r.narrowed(o.Var.In(wanted)); possible {
			var err error
			if better, err = s.witness(ctx, part); err != nil {
				return best, err
			}
		}
		if !better.Found {
			floor = target + 1
			continue
		}
		if best = better; improved != nil {
			improved(best.Solution)
		}
	}
	return best, nil
}
