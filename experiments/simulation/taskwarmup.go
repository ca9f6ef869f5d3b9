package simulation

import "greensim/devices"

// noteWorkLeft records, at the end of the warmup, the share of its work that
// each task inside has yet to do. That work is in the energy that is measured.
func (d *taskDriver) noteWorkLeft() {
	d.workLeft = map[int64]float64{}
	for _, t := range d.queue.tasks {
		d.workLeft[t.ID] = 1
	}
	for _, pieces := range d.onServer {
		for _, p := range pieces {
			if t := p.task; t.Work > 0 && !p.done {
				d.workLeft[t.ID] += p.WorkLeft(d.engine.Now()) / t.Work
			}
		}
	}
}

// measuredShare returns the share of an ended task's work that came after the warmup.
func (d *taskDriver) measuredShare(task *devices.Task) float64 {
	if d.measured(task.Created) {
		return 1
	}
	return d.workLeft[task.ID]
}
