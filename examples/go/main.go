// Has a source file judged by `dragon-server --run-programs`, and shows the fields that a site would.
// With protoc-gen-go and protoc-gen-go-grpc on the PATH, and any token in DRAGON_TOKEN:
//
//	buf generate && go mod tidy
//	go run . SERVER FILE
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	dragonv1 "dragon-judge/dragon/v1"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
)

func judge(server, path string) (*dragonv1.Assessment, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// Debian 12 has gRPC 1.33. From 1.63 on, grpc.NewClient is preferred.
	connection, err := grpc.Dial(server, grpc.WithInsecure())
	if err != nil {
		return nil, err
	}
	defer connection.Close()

	call := metadata.AppendToOutgoingContext(context.Background(), "authorization", "Bearer "+os.Getenv("DRAGON_TOKEN"))
	steps, err := dragonv1.NewProgramServiceClient(connection).JudgeProgram(call, &dragonv1.JudgeProgramRequest{
		Program:  &dragonv1.Program{Files: []*dragonv1.SourceFile{{Name: filepath.Base(path), Content: content}}},
		Locale:   os.Getenv("LANG"),
		ReadMask: &fieldmaskpb.FieldMask{Paths: []string{"verdict", "headline", "cause", "diagnostics", "report.input", "fix"}},
	})
	for err == nil {
		var step *dragonv1.JudgeProgramResponse
		if step, err = steps.Recv(); step.GetAssessment() != nil {
			return step.GetAssessment(), nil
		}
	}
	return nil, err
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: go run . SERVER FILE")
	}
	assessment, err := judge(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(assessment.Headline)
	if assessment.Verdict == dragonv1.Assessment_VERDICT_ACCEPTED {
		return
	}
	// These can quote the program, so %q keeps a terminal from acting on them.
	fmt.Printf("cause: %q\nfailing input: %q\n", assessment.Cause, assessment.GetReport().GetInput())
	for _, diagnostic := range assessment.Diagnostics {
		fmt.Printf("line %d: %q\n", diagnostic.Line, diagnostic.Message)
	}
	for _, edit := range assessment.GetFix().GetEdits() {
		fmt.Printf("change line %d to %q\n", edit.Line, edit.After)
	}
	os.Exit(1)
}
