package mapreduce

import "greensim/sim"

// Settings are the keys of a cluster. Most defaults are those of Hadoop 1.
type Settings struct {
	BlockSize      sim.Bytes    `key:"block_size" default:"64MiB" min:"1kB" max:"1TB" help:"size of a stored block, which is the input of one map task"`
	Replication    int          `key:"replication" default:"3" min:"1" max:"100" help:"copies of each block, as far as there are nodes to hold them"`
	MapSlots       int          `key:"map_slots" default:"2" min:"1" max:"4096" help:"map tasks that a node runs at once"`
	ReduceSlots    int          `key:"reduce_slots" default:"2" min:"1" max:"4096" help:"reduce tasks that a node runs at once"`
	Heartbeat      sim.Time     `key:"heartbeat" default:"3s" min:"1ms" max:"600s" help:"time between a node's requests for tasks"`
	TaskStartup    sim.Time     `key:"task_startup" default:"1s" min:"0s" max:"600s" help:"time for which a task holds its slot before it does anything"`
	Variation      sim.Fraction `key:"variation" default:"10%" min:"0" max:"1" help:"the most by which a task's instructions differ from the mean, either way"`
	ReducerShuffle sim.Bytes    `key:"shuffle_per_reducer" default:"1GiB" min:"1kB" help:"a job that does not set its reducers has one for each such amount of shuffle, rounded up"`
	MaxReducers    int          `key:"max_reducers" default:"1200" min:"1" max:"100000" help:"the most reducers of a job that does not set them"`
	SlowStart      sim.Fraction `key:"reduce_after" default:"5%" min:"0" max:"1" help:"share of a job's maps that must end before its reducers start"`
	Fetches        int          `key:"fetches" default:"5" min:"1" max:"1000" help:"servers from which a reducer fetches at once"`
	Speculation    bool         `key:"speculation" default:"true" help:"run a second copy of a task that lags"`
	SpeculateAfter sim.Time     `key:"speculate_after" default:"60s" min:"0s" max:"36500d" help:"the least time that a task runs before it counts as lagging"`
	FailureTimeout sim.Time     `key:"failure_timeout" default:"30s" min:"0s" max:"1d" help:"time without heartbeats after which a node's tasks and blocks go to others"`
	Losses         int          `key:"losses" default:"100" min:"1" max:"1000000" help:"a job fails when faults have ended this many attempts at one of its tasks"`
	FailedDisk     string       `key:"failed_disk" default:"wiped" oneof:"wiped kept" help:"what becomes of the replicas on a server that fails: they are lost and copied again from others, or they return with it, as after a restart"`
}

func (s *Settings) maps(spec *JobSpec) int64 {
	switch {
	case len(spec.Blocks) > 0:
		return int64(len(spec.Blocks))
	case spec.Maps > 0:
		return int64(spec.Maps)
	}
	return max(1, pieces(spec.Input, s.BlockSize))
}

func (s *Settings) reduces(spec *JobSpec) int {
	if spec.Reduces > 0 {
		return spec.Reduces
	}
	return int(min(int64(s.MaxReducers), pieces(spec.Shuffle, s.ReducerShuffle)))
}

// pieces returns size ÷ each, rounded up.
func pieces(size, each sim.Bytes) int64 { return int64(size/each + min(1, size%each)) }
