package propagate

// A trail records what was overwritten, so that a search can go back to an
// earlier level. A state or a cell is saved at most once per level, and a word
// only when it loses a bit, so propagation that creeps uses no more memory than
// propagation that leaps.
type trail struct {
	level   int32
	marks   []mark // by level: the lengths of the lists when it was left
	states  []savedState
	cells   []savedCell
	words   []savedWord
	retired []*task
	claims  []claim
}

type mark struct{ states, cells, words, retired, claims int }

type savedState struct {
	x *variable
	state
	level int32
}

// A cell is an integer that backtracking restores.
type cell struct {
	value int64
	level int32 // the latest level at which the trail saved it
}

type savedCell struct {
	at  *cell
	old cell
}

type savedWord struct {
	at  *uint64
	old uint64
}

func (t *trail) setCell(c *cell, v int64) {
	if c.level != t.level {
		t.cells = append(t.cells, savedCell{c, *c})
		c.level = t.level
	}
	c.value = v
}

func (t *trail) setWord(at *uint64, w uint64) {
	t.words = append(t.words, savedWord{at, *at})
	*at = w
}

// push starts a new level.
func (t *trail) push() {
	t.marks = append(t.marks, mark{len(t.states), len(t.cells), len(t.words), len(t.retired), len(t.claims)})
	t.level++
}

// popTo undoes every level above the given one.
func (t *trail) popTo(level int32) {
	for t.level > level {
		t.pop()
	}
}

// pop undoes the present level.
func (t *trail) pop() {
	t.level--
	m := &t.marks[t.level]
	for i := len(t.states) - 1; i >= m.states; i-- {
		saved := &t.states[i]
		x := saved.x
		x.state, x.level = saved.state, saved.level
		if x.ranking != nil {
			x.ranking.touch(x)
		}
	}
	for i := len(t.cells) - 1; i >= m.cells; i-- {
		*t.cells[i].at = t.cells[i].old
	}
	for i := len(t.words) - 1; i >= m.words; i-- {
		*t.words[i].at = t.words[i].old
	}
	for _, task := range t.retired[m.retired:] {
		task.status = idle
	}
	for i := m.claims; i < len(t.claims); i++ {
		t.claims[i].undo()
	}
	t.states, t.cells, t.words, t.retired = t.states[:m.states], t.cells[:m.cells], t.words[:m.words], t.retired[:m.retired]
	t.claims, t.marks = t.claims[:m.claims], t.marks[:t.level]
}
