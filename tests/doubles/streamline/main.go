// Command streamline plays the Streamline broker in tests. It is kfake, behind a proxy with the faults that
// docs/streamline-reference.md lists, and takes the broker's flags, variables, files and signals.
//
// DOUBLE_BUILD=default makes it the build without the feature auth, and DOUBLE_BUILD=honest a build whose admin calls
// all work, as Kafka's do.
package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"kingpost.io/kingpost/pkg/kafkawire"
)

type broker struct {
	kfakeAddress   string
	files          *files
	adminCallsWork bool
	producers      atomic.Int64 // The broker numbers its producers anew at each start.
	accounts       *accounts    // nil without authentication
	// firstEpochs holds the epoch in which each producer first wrote to each partition.
	firstEpochs sync.Map
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	listen, data := flag.String("listen-addr", "", ""), flag.String("data-dir", "", "")
	flag.String("http-addr", "", "")
	flag.String("log-level", "", "")
	flag.Parse()
	signal.Ignore(syscall.SIGTERM)
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)

	versions := kversion.V3_7_0()
	versions.SetMaxKeyVersion(kmsg.DescribeConfigs.Int16(), 4)
	fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.DataDir(filepath.Join(*data, "kfake")),
		kfake.SyncWrites(), kfake.AllowAutoTopicCreation(), kfake.DefaultNumPartitions(1), kfake.MaxVersions(versions))
	if err != nil {
		return err
	}
	defer fake.Close()
	build := os.Getenv("DOUBLE_BUILD")
	b := &broker{kfakeAddress: fake.ListenAddrs()[0], adminCallsWork: build == "honest"}
	b.files, err = openFiles(*data)
	if err != nil {
		return err
	}
	if os.Getenv("STREAMLINE_AUTH_ENABLED") == "true" && build != "default" {
		b.accounts, err = readAccounts()
		if err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		return err
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go func() { _ = b.serve(client) }() // An error here only means that the client has gone.
		}
	}()
	<-interrupt
	fmt.Println("Shutdown complete")
	return nil
}

// session is one client's connection, with its own connection to kfake.
type session struct {
	*broker
	kafka net.Conn
	scram scram
}

func (b *broker) serve(client net.Conn) (err error) {
	kafka, err := net.Dial("tcp", b.kfakeAddress)
	if err != nil {
		return errors.Join(err, client.Close())
	}
	s := &session{broker: b, kafka: kafka}
	defer func() { err = errors.Join(err, s.kafka.Close(), client.Close()) }()
	for {
		message, err := kafkawire.Read(client, 1<<30)
		if err != nil {
			return err
		}
		if len(message) > 1<<20 {
			continue // The broker neither answers such a request nor closes the connection.
		}
		request, err := kafkawire.ParseRequest(message)
		if err != nil {
			return err
		}
		body, err := request.Decode()
		if err != nil {
			return err
		}
		answer, err := s.answer(body)
		if err != nil {
			return err
		}
		answer.SetVersion(request.Version)
		if err := kafkawire.Write(client, kafkawire.EncodeResponse(request.CorrelationID, answer)); err != nil {
			return err
		}
	}
}
