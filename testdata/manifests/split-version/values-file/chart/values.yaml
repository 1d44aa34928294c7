childVersion: 2.0.5 # want error split-version "roll its child ml-pipeline-ui-artifact back to 2.0.5"
ui:
  tag: 2.0.5
