package propagate

// firstRestart is the number of failures before the first restart. Each later
// run is longer by half, so a search keeps only a few dozen nogoods.
const firstRestart = 200

// A nogood is the path of an abandoned run. Each refuted step on it is still
// refuted wherever the tried steps before it hold, so no later run repeats its
// work (Lecoutre and others, 2007).
type nogood struct {
	steps []step
	next  *cell // the steps before this one hold, or have been acted on
}

// restart goes back to the floor, and reports whether anything is left to search.
func (s *search) restart() bool {
	end := len(s.path)
	for end > 0 && s.path[end-1].kind != refuted {
		end--
	}
	if end > 0 {
		s.nogoods = append(s.nogoods, nogood{append([]step(nil), s.path[:end]...), new(cell)})
	}
	s.popTo(s.floor)
	s.path = s.path[:0]
	s.suspect = nil
	if (s.bound.x == nil || s.impose(s.bound)) && s.settleWithNogoods() {
		return true
	}
	s.abandon()
	return false
}

// descendWithRestarts is descend with no limit, but starts afresh now and then if
// the engine chose the order, so that early decisions gain from later failures.
func (s *search) descendWithRestarts() verdict {
	if len(s.stages) == 0 || !s.stages[0].own {
		return s.descend(forever)
	}
	for {
		if v := s.descend(s.restartAt); v != gaveUp {
			return v
		}
		s.runLength += s.runLength / 2
		s.restartAt = s.failures + s.runLength
		if !s.restart() {
			return exhausted
		}
	}
}

// settleWithNogoods is settle, with the nogoods as further constraints.
func (s *search) settleWithNogoods() bool {
	for s.settle() {
		for _, n := range s.nogoods {
			if !s.enforce(n) {
				return false
			}
		}
		if s.firstChange == nil {
			return true
		}
	}
	return false
}

func (s *search) enforce(n nogood) bool {
	i := n.next.value
	for ; i < int64(len(n.steps)); i++ {
		if st := &n.steps[i]; st.kind == refuted {
			if !s.impose(st.not()) {
				return false
			}
		} else if !st.holds() {
			break
		}
	}
	if i != n.next.value {
		s.setCell(n.next, i)
	}
	return true
}
