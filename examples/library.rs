//! Starts a server, asks it through the client, and stops it.

use dragon_judge::api::{SubstringQuery, substring_result::Outcome};
use dragon_judge::{Client, Config, ConnectOptions, Server};
use tokio_stream::StreamExt;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut config = Config::default();
    config.listen = "127.0.0.1:0".to_owned();
    let server = Server::bind(config).await?;
    let options = ConnectOptions::new(server.address().to_string());
    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let serving = tokio::spawn(server.run(async { stopped.await.unwrap_or_default() }));

    // `Client::embedded()` would give the same results with no server.
    let client = Client::connect(&options).await?;
    let queries = (0..3).map(|generation| SubstringQuery { generation, position: 1, length: 5 });
    let mut results = client.get_substrings(tokio_stream::iter(queries));
    while let Some(result) = results.next().await {
        match result?.outcome {
            Some(Outcome::Text(text)) => println!("{text}"),
            Some(Outcome::Rejection(rejection)) => println!("rejected: {rejection}"),
            None => return Err("a result has no outcome".into()),
        }
    }

    drop(stop);
    Ok(serving.await?)
}
