// Package relax asks questions of a model with some of its clues and labelled
// constraints left out.
package relax

import (
	"context"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A Set numbers what may be left out: first the clues, then the labels.
type Set struct {
	strategy strategies.Strategy
	model    *model.Model
	clues    []model.Clue
	labels   []string

	// The last session is kept, since leaving out a clue needs no new one.
	session  *strategies.Session
	compiled []bool // by label: whether the session has it
}

// New returns the set of the clues, and of each label of m that is not fixed.
func New(strategy strategies.Strategy, m *model.Model, clues []model.Clue, fixed []string) *Set {
	s := &Set{strategy: strategy, model: m, clues: clues}
	seen := map[string]bool{"": true}
	for _, label := range fixed {
		seen[label] = true
	}
	for i := range m.Constraints() {
		if label := m.Label(i); !seen[label] {
			seen[label] = true
			s.labels = append(s.labels, label)
		}
	}
	return s
}

// All returns a choice that keeps every member.
func (s *Set) All() []bool { return slices.Repeat([]bool{true}, len(s.clues)+len(s.labels)) }

// Members returns the clues and labels that a choice keeps.
func (s *Set) Members(keep []bool) (clues []model.Clue, labels []string) {
	for i, kept := range keep {
		if kept && i < len(s.clues) {
			clues = append(clues, s.clues[i])
		} else if kept {
			labels = append(labels, s.labels[i-len(s.clues)])
		}
	}
	return clues, labels
}

// Count answers q, to which it adds the clues kept, on the model with only the
// labels kept.
func (s *Set) Count(ctx context.Context, keep []bool, q strategies.Query) (strategies.Result, error) {
	clues, err := s.choose(ctx, keep)
	if err != nil {
		return strategies.Result{}, err
	}
	q.Clues = append(clues, q.Clues...)
	return s.session.Count(ctx, q)
}

// Solvable reports whether the members kept have a solution. Unlike a count, its
// yes rests on a verified solution, from a search that aims to find one soon.
func (s *Set) Solvable(ctx context.Context, keep []bool) (bool, error) {
	clues, err := s.choose(ctx, keep)
	if err != nil {
		return false, err
	}
	result, err := s.session.Any(ctx, strategies.Query{Clues: clues})
	return result.Found, err
}

// choose readies a session with the labels kept, and returns the clues kept.
func (s *Set) choose(ctx context.Context, keep []bool) ([]model.Clue, error) {
	if labels := keep[len(s.clues):]; s.session == nil || !slices.Equal(labels, s.compiled) {
		session, err := strategies.Compile(ctx, s.strategy, s.relaxed(labels))
		if err != nil {
			return nil, err
		}
		s.session, s.compiled = session, slices.Clone(labels)
	}
	clues, _ := s.Members(keep[:len(s.clues)])
	return clues, nil
}

func (s *Set) relaxed(keep []bool) *model.Model {
	dropped := map[string]bool{}
	for i, label := range s.labels {
		dropped[label] = !keep[i]
	}
	m := s.model.CloneVars()
	for i, c := range s.model.Constraints() {
		if label := s.model.Label(i); !dropped[label] {
			m.AddLabeled(label, c)
		}
	}
	return m
}
