package simulation

import (
	"math"
	"slices"

	"greensim/devices"
	"greensim/results"
	"greensim/sim"
)

// A vmDriver keeps the VMs of a run, and starts and counts their migrations.
type vmDriver struct {
	*run
	vms      []guest
	hosts    []hostRoom // a moving VM has room at both ends
	underWay []*migration
	begun    uint64
	tally    migrationTally
	table    *results.TableWriter
	// stirred is told of what may call for consolidation.
	stirred func()
}

type guest struct {
	*devices.VM
	number    int
	dirtyRate sim.Rate
	moving    *migration
}

// How a migration ended.
const (
	moved       = "completed"
	noRoom      = "no-room"
	noNeed      = "same-server"
	stillMoving = "already-moving"
	tasksPinned = "tasks-would-fail"
	broken      = "fault"
	unfinished  = "inside"
)

func startVMs(r *run, starts []vmStart) *vmDriver {
	d := &vmDriver{run: r, hosts: r.emptyHosts(), table: r.files.open(migrationsTable())}
	for i, start := range starts {
		d.claim(start.host, start.size(), 1)
		d.vms = append(d.vms, guest{VM: r.fleet.NewVM(start.size(), start.host), number: i, dirtyRate: start.DirtyRate})
	}
	for _, move := range r.spec.VMs.Moves {
		r.engine.At(move.At, func() { d.migrate(&d.vms[move.VM], move.To, "script") })
	}
	d.stirred = r.spec.VMs.Consolidation.start(d)
	if r.tasks != nil {
		r.tasks.onDispatch = d.stirred
	}
	r.gauges = append(r.gauges, gauge{migratingColumn(), false, func() float64 { return float64(len(d.underWay)) }})
	return d
}

func (d *vmDriver) claim(server int, size devices.Size, count int) {
	d.hosts[server].claim(size, count)
	d.fleet.Servers[server].Claim(size, count)
}

func (d *vmDriver) migrate(vm *guest, to int, cause string) {
	m := &migration{vmDriver: d, vm: vm, from: vm.Host(), to: to, cause: cause, started: d.engine.Now(), paused: sim.Never()}
	switch {
	case vm.moving != nil:
		m.record(stillMoving)
	case m.from == to:
		m.record(noNeed)
	case m.source().Down() || m.target().Down():
		m.record(broken)
	case !d.hosts[to].takes(vm.Size):
		m.record(noRoom)
	default:
		m.begin()
	}
}

func (d *vmDriver) fabricChanged(fabricChange) {
	for _, m := range slices.Clone(d.underWay) {
		if m.source().Down() || m.target().Down() || len(m.conn.Route()) == 0 {
			m.abort(broken)
		}
	}
	d.stirred()
}

func (d *vmDriver) finish(float64) ([]results.Metric, error) {
	for _, m := range d.underWay {
		m.record(unfinished)
	}
	return d.tally.metrics(), nil
}

// A migrationTally holds the results of the migrations that began after the warmup.
type migrationTally struct {
	started, aborted  int64
	bytes             sim.Bytes
	seconds, downtime results.Distribution
}

func (t *migrationTally) metrics() []results.Metric {
	return []results.Metric{
		metric("migrations_started", "count", "migrations of VMs that were asked for", float64(t.started)),
		metric("migrations_completed", "count", "migrations whose VM resumed on its new server", float64(t.seconds.Count())),
		metric("migrations_aborted", "count", "migrations that were refused or given up, leaving the VM where it was", float64(t.aborted)),
		metric("migration_bytes", "B", "data that all migrations delivered, headers excluded", float64(t.bytes)),
		metric("migration_mean_s", "s", "mean time from a completed migration's start to its VM's resuming", t.seconds.Mean()),
		metric("migration_downtime_mean_s", "s", "mean time for which a completed migration paused its VM", t.downtime.Mean()),
		metric("migration_downtime_max_s", "s", "longest time for which a completed migration paused its VM", t.downtime.Max()),
	}
}

func migratingColumn() results.Column {
	return column("vms_migrating", "count", "migrations under way at the end of the interval")
}

func migrationsTable() Table {
	return Table{"migrations", "one row for each migration of a VM, in order of ending", []results.Column{
		column("vm", "", "the VM's number, from 0"),
		column("from", "", "the server that it was on"),
		column("to", "", "the server that it was to move to"),
		column("cause", "", "script, overload, underload or queue"),
		column("outcome", "", "completed; inside at the end; or why not: no-room, same-server, already-moving, tasks-would-fail or fault"),
		column("started_s", "s", "when the migration was asked for"),
		column("duration_s", "s", "from then until it ended, or the run did"),
		column("rounds", "count", "copies begun while the VM was running"),
		column("bytes", "B", "data that it delivered, headers excluded"),
		column("downtime_s", "s", "how long the VM was paused"),
	}}
}

func (m *migration) record(outcome string) {
	if !m.measured(m.started) {
		return
	}
	now, downtime := m.engine.Now(), math.NaN()
	if m.isPaused() {
		downtime = now.Sub(m.paused).Seconds()
	}
	var delivered sim.Bytes
	if m.conn != nil {
		delivered = m.conn.Received()
	}
	m.tally.started++
	m.tally.bytes += delivered
	if outcome == moved {
		m.tally.seconds.Add(now.Sub(m.started).Seconds())
		m.tally.downtime.Add(downtime)
	} else if outcome != unfinished {
		m.tally.aborted++
	}
	if w := m.table; w != nil {
		w.Int(int64(m.vm.number))
		w.Int(int64(m.from))
		w.Int(int64(m.to))
		w.Text(m.cause)
		w.Text(outcome)
		w.Float(m.started.Seconds())
		w.Float(now.Sub(m.started).Seconds())
		w.Int(int64(m.rounds))
		w.Int(int64(delivered))
		w.Float(downtime)
		w.EndRow()
	}
}
