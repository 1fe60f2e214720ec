//go:build integration

package streamline

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const clientTimeout = 20 * time.Second

// app is an ordinary Kafka client. It knows only what a connection Secret says.
type app struct {
	address string
	files   map[string][]byte
}

func (b *broker) anonymous() app { return app{b.address, map[string][]byte{}} }

func (b *broker) as(user string) app {
	GinkgoHelper()
	return app{b.address, Fetch(cluster, secret(user+"-connection")).Data}
}

func (a app) with(key, value string) app {
	a.files = maps.Clone(a.files)
	a.files[key] = []byte(value)
	return a
}

func (a app) connect(more ...kgo.Opt) *kgo.Client {
	GinkgoHelper()
	options := []kgo.Opt{kgo.SeedBrokers(a.address), kgo.RequestRetries(1), kgo.RecordRetries(1), kgo.MetadataMinAge(50 * time.Millisecond), kgo.FetchMaxWait(200 * time.Millisecond)}
	if authorities := a.files["ca.crt"]; len(authorities) > 0 {
		config := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "orders." + namespace + ".svc"}
		config.RootCAs.AppendCertsFromPEM(authorities)
		if identity, err := tls.X509KeyPair(a.files["tls.crt"], a.files["tls.key"]); err == nil {
			config.Certificates = []tls.Certificate{identity}
		}
		options = append(options, kgo.DialTLSConfig(config))
	}
	switch auth := (scram.Auth{User: string(a.files["username"]), Pass: string(a.files["password"])}); string(a.files["sasl.mechanism"]) {
	case "SCRAM-SHA-512":
		options = append(options, kgo.SASL(auth.AsSha512Mechanism()))
	case "SCRAM-SHA-256":
		options = append(options, kgo.SASL(auth.AsSha256Mechanism()))
	case "PLAIN":
		options = append(options, kgo.SASL(plain.Auth{User: auth.User, Pass: auth.Pass}.AsMechanism()))
	}
	c, err := kgo.NewClient(append(options, more...)...)
	Expect(err).NotTo(HaveOccurred())
	return c
}

func (a app) ask(request kmsg.Request) (kmsg.Response, error) {
	c := a.connect()
	defer c.Close()
	limited, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	return c.SeedBrokers()[0].Request(limited, request)
}

// partitions returns how many each topic has.
func (a app) partitions() (map[string]int, error) {
	response, err := a.ask(&kmsg.MetadataRequest{})
	counts := map[string]int{}
	if answer, ok := response.(*kmsg.MetadataResponse); ok && err == nil {
		for _, topic := range answer.Topics {
			counts[*topic.Topic] = len(topic.Partitions)
		}
	}
	return counts, err
}

func (a app) logIn() error {
	_, err := a.partitions()
	return err
}

func numbered(from, to int) (values []string) {
	for i := from; i < to; i++ {
		values = append(values, strconv.Itoa(i))
	}
	return values
}

// write puts values into the first partition, in as few batches as they fit.
func (a app) write(topic string, values []string, more ...kgo.Opt) error {
	c := a.connect(append(more, kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(50*time.Millisecond), kgo.ProducerBatchCompression(kgo.NoCompression()))...)
	defer c.Close()
	var records []*kgo.Record
	for _, value := range values {
		records = append(records, &kgo.Record{Topic: topic, Value: []byte(value)})
	}
	limited, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	return c.ProduceSync(limited, records...).FirstErr()
}

// read returns at least count values from the first partition, and checks that their offsets have no gap and no overlap.
func (a app) read(topic string, offset int64, count int) ([]string, error) {
	c := a.connect(kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{topic: {0: kgo.NewOffset().At(offset)}}))
	defer c.Close()
	return poll(c, offset, count)
}

func poll(c *kgo.Client, offset int64, count int) (values []string, err error) {
	limited, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	for len(values) < count && err == nil {
		fetches := c.PollFetches(limited)
		err = fetches.Err()
		fetches.EachRecord(func(r *kgo.Record) {
			if want := offset + int64(len(values)); r.Offset != want {
				err = errors.Join(err, fmt.Errorf("got offset %d for %d", r.Offset, want))
			}
			values = append(values, string(r.Value))
		})
	}
	return values, err
}

// metric returns one of the sidecar's series, which start at zero with each pod.
func (b *broker) metric(series string) float64 {
	GinkgoHelper()
	response, err := http.Get("http://" + b.Status + "/metrics")
	Expect(err).NotTo(HaveOccurred())
	page, err := io.ReadAll(response.Body)
	Expect(errors.Join(err, response.Body.Close())).To(Succeed())
	Expect(string(page)).To(ContainSubstring("kingpost_broker_connections"))
	match := regexp.MustCompile(`(?m)^kingpost_broker_` + regexp.QuoteMeta(series) + ` (.*)`).FindSubmatch(page)
	if match == nil {
		return 0
	}
	value, err := strconv.ParseFloat(string(match[1]), 64)
	Expect(err).NotTo(HaveOccurred())
	return value
}

func (b *broker) calls(api string) float64 { return b.metric(`requests_total{api="` + api + `"}`) }

// awaitAudits needs a topic that exists.
func (b *broker) awaitAudits(n float64) {
	GinkgoHelper()
	Eventually(b.calls).WithArguments("DescribeConfigs").Should(BeNumerically(">", b.calls("DescribeConfigs")+n))
}

// certificate returns the content of a TLS Secret, signed by another or else by itself.
func certificate(name string, life time.Duration, issuer map[string]string) map[string]string {
	GinkgoHelper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Expect(err).NotTo(HaveOccurred())
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(life),
		IsCA: issuer == nil, BasicConstraintsValid: true,
	}
	signer := tls.Certificate{Leaf: template, PrivateKey: key}
	if issuer != nil {
		signer, err = tls.X509KeyPair([]byte(issuer["tls.crt"]), []byte(issuer["tls.key"]))
		Expect(err).NotTo(HaveOccurred())
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	encoded, keyErr := x509.MarshalECPrivateKey(key)
	Expect(errors.Join(signErr, keyErr)).To(Succeed())
	data := map[string]string{
		"tls.crt": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})), "tls.key": string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded})),
	}
	if data["ca.crt"] = issuer["tls.crt"]; issuer == nil {
		data["ca.crt"] = data["tls.crt"]
	}
	return data
}

func serialOf(data map[string]string) string {
	GinkgoHelper()
	pair, err := tls.X509KeyPair([]byte(data["tls.crt"]), []byte(data["tls.key"]))
	Expect(err).NotTo(HaveOccurred())
	return pair.Leaf.SerialNumber.Text(16)
}
