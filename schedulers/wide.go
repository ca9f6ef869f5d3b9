package schedulers

// mostWidths is the most cores that an index tells apart. A wider task is
// judged as one of this width, which passes over fewer servers.
const mostWidths = 64

// wideRates holds, for each entry of a ranking, the most MIPS that its server
// could give on each of 1, 2, 3 and more cores at once. Without them a task for
// several cores would visit every server that has room on just one.
type wideRates struct {
	widths    int       // of the widest task so far; 0 until one has a deadline and several cores
	own, most []float64 // by server, then by width; most covers all beneath it too
}

func (w *wideRates) of(rates []float64, e *entry) []float64 {
	return rates[int(e.server)*w.widths:][:w.widths]
}

func (w *wideRates) sum(e *entry) {
	most := w.of(w.most, e)
	copy(most, w.of(w.own, e))
	for _, child := range [...]*entry{e.left, e.right} {
		if child == nil {
			continue
		}
		for i, rate := range w.of(w.most, child) {
			if rate > most[i] {
				most[i] = rate
			}
		}
	}
}

func (w *wideRates) sumAll(e *entry) {
	if e != nil {
		w.sumAll(e.left)
		w.sumAll(e.right)
		w.sum(e)
	}
}

// seekWide narrows the search for a task with a deadline and several cores. It
// does not while another timer is due, as that may be of a task which has
// finished and left more room than the rates say.
func (x *Index) seekWide(task *Task) {
	engine := x.view.site.Engine
	if x.need.wide = nil; task.Width() == 1 || !task.HasDeadline() || !engine.Horizon().After(engine.Now()) {
		return
	}
	w, width := &x.ranking.wide, min(task.Width(), mostWidths)
	if width > w.widths {
		size := width * x.view.Servers()
		*w = wideRates{width, make([]float64, size), make([]float64, size)}
		for server := range x.view.Servers() {
			x.view.server(server).SpareRates(w.of(w.own, &x.ranking.entries[server]))
		}
		w.sumAll(x.ranking.root)
	}
	x.need.wide, x.need.width, x.need.wideRate = w, width, x.view.leastNeed(task).Rate
}

// updateWide leaves a server out of the ranking, to be put back with its new rates.
func (x *Index) updateWide(server int) {
	if w := &x.ranking.wide; w.widths > 0 {
		x.ranking.drop(server)
		x.view.server(server).SpareRates(w.of(w.own, &x.ranking.entries[server]))
	}
}
