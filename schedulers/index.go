package schedulers

import "math"

// A Score ranks a server. Higher is better, and TieBreak ranks equal values.
type Score struct{ Value, TieBreak float64 }

// Beats reports whether s ranks above other.
func (s Score) Beats(other Score) bool {
	return s.Value > other.Value || s.Value == other.Value && s.TieBreak > other.TieBreak
}

// An Index finds the best server that a task fits, in time logarithmic in the
// number of servers. While all tasks are alike it ranks only the servers that
// might take one. Once they differ it ranks all, along with their room.
type Index struct {
	view    *View
	score   func(server int) Score
	changes *Changes
	ranking ranking

	begun, mixed bool
	usual        Task // the demands of every task, unless mixed

	task *Task // the search in progress
	need search
}

// NewIndex returns an index of scores. A score may depend on the server and on
// its rack's load, but not on the time or the task: it is asked for again only
// when one of those two changes, or after [View.Changed]. NaN ranks last.
func NewIndex(view *View, score func(server int) Score) *Index {
	return &Index{view: view, score: score, changes: view.Watch(), ranking: newRanking(view.Servers())}
}

// Best reserves the best server that the task fits, the lowest-numbered of equals.
func (x *Index) Best(task *Task) Choice {
	x.begin(task)
	return x.walk(nil, x.fits).choice()
}

// Next returns the best server that the task fits among those that a limit
// beats. With it a policy can go down the ranking, and leap over parts of it.
func (x *Index) Next(task *Task, limit Score) (server int, score Score, found bool) {
	x.begin(task)
	if e := x.walk(&limit, x.fits); e != nil {
		return int(e.server), e.Score, true
	}
	return 0, Score{}, false
}

// Top returns a limit that beats every finite score.
func Top() Score { return Score{math.Inf(1), math.Inf(1)} }

// First is Best for an index whose scores are all equal. It differs only under
// the shared timer, where it checks no server beyond the one that it takes.
func (x *Index) First(task *Task) Choice {
	x.refresh(task)
	choice, last := x.walk(nil, x.fits).choice(), x.view.Servers()-1
	if choice.Placed {
		last = choice.Server
	}
	x.view.site.Fleet.AskInOrder(task, last, func(server int) bool {
		if !x.view.Fits(server, task) {
			return true
		}
		choice = Reserve(server)
		return false
	})
	return choice
}

func (x *Index) walk(limit *Score, stop func(*entry) bool) *entry {
	return x.ranking.root.walk(&x.need, limit, stop)
}

func (x *Index) fits(e *entry) bool { return x.view.Fits(int(e.server), x.task) }

func (e *entry) choice() Choice {
	if e == nil {
		return Reject()
	}
	return Reserve(int(e.server))
}

// begin has the side effects that checking every server has under the shared
// timer, and then refreshes.
func (x *Index) begin(task *Task) {
	x.view.site.Fleet.AskInOrder(task, x.view.Servers()-1, func(server int) bool {
		x.view.Fits(server, task)
		return true
	})
	x.refresh(task)
}

// refresh brings the ranking up to date.
func (x *Index) refresh(task *Task) {
	servers, racks := x.changes.Take()
	if x.task = task; !x.mixed && (!x.begun || task.Demands() != x.usual) {
		x.begun, x.mixed, x.usual = true, x.begun, task.Demands()
		x.rebuild(x.mixed)
	}
	if x.mixed {
		need := x.view.leastNeed(task)
		if x.need.room = (room{rate: need.Rate, memory: need.Memory, disk: need.Disk}); !task.HasDeadline() {
			x.need.emptyCores = need.Cores
		}
	}
	for _, server := range servers {
		x.update(server)
	}
	for _, rack := range racks {
		for _, server := range x.view.Graph().Racks[rack].Servers {
			// A rack's load has no bearing on whether a server is ranked.
			if e := &x.ranking.entries[server]; e.count > 0 {
				x.rank(int(server), e.own)
			}
		}
	}
	x.seek(task)
}

func (x *Index) seek(task *Task) {
	x.seekWide(task)
	x.seekAwake(task)
}

func (x *Index) rebuild(summing bool) {
	summing = summing || x.ranking.summing
	x.ranking = newRanking(x.view.Servers())
	x.ranking.summing, x.ranking.wake = summing, newWakeTimes(x.view)
	for server := range x.view.Servers() {
		x.update(server)
	}
}

func (x *Index) update(server int) {
	x.updateWide(server)
	switch s := x.view.server(server); {
	case s.Down() || !x.view.Allowed(server):
		x.ranking.drop(server)
	case x.mixed && len(x.view.OutputRoute(server)) == 0: // it is cut off
		x.ranking.drop(server)
	case x.mixed:
		x.rank(server, room{s.SpareRate(), s.FreeCores(), s.FreeMemory(), s.FreeDisk()})
	case s.MayFit(x.usual.Need(x.usual.Deadline.Seconds() - x.view.site.Inputs.UnloadedSeconds(server, x.usual.Input))):
		x.rank(server, room{})
	default:
		x.ranking.drop(server)
	}
}

func (x *Index) rank(server int, own room) {
	if x.ranking.wake.own != nil {
		x.updateWake(server, own.rate)
	}
	score := x.score(server)
	if math.IsNaN(score.Value) || math.IsNaN(score.TieBreak) {
		score = Score{math.Inf(-1), math.Inf(-1)}
	}
	x.ranking.set(server, score, own)
}
