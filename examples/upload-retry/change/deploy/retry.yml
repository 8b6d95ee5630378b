apiVersion: batch/v1
kind: CronJob
metadata:
  name: retry-uploads
spec:
  schedule: "*/5 * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - { name: retry, image: uploader, args: [retry] }
