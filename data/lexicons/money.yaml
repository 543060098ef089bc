# The words behind `toolcensus vocab`. docs/vocab.md explains the format; to change it, copy this
# file and pass the copy to --lexicon.
#
# Case and accents do not matter. English -s and -ing forms are added for you; other languages
# list their forms. The longest phrase wins and hides the words in it, so "purchase order" is
# neither "purchase" nor "order". $name stands for a list under `words`.
#
# Within a list the languages come in this order: English, Spanish and Portuguese, Chinese,
# Japanese, Korean.

words:
  # Verbs that take their meaning from their object.
  make: [create, make, new, initiate, initialize, init, start, begin, issue, process, execute, exec,
    submit, perform, do, trigger, complete, finalize, confirm, send, post, place, schedule, run,
    crear, crea, criar, cria, crie, hacer, hace, fazer, faz, realizar, realiza, ejecutar, ejecuta,
    executar, executa, efectuar, efetuar, efetua, iniciar, inicia, procesar, procesa, processar,
    processa, emitir, emite, enviar, envia, colocar, coloca, confirmar, confirma, 创建, 創建, 建立,
    发起, 發起, 执行, 執行, 提交, 进行, 進行, 完成, 新建, 作成, 実行, 開始, 行う, 行い, 送信, 出す,
    出し, 確定, 생성, 실행, 제출, 진행, 시작, 접수]
  generate: [generate, generar, genera, gerar, gera, 生成, 発行, 발급]
  execute: [execute, exec, submit, send, perform, process, initiate, ejecutar, ejecuta, executar,
    executa, 执行, 執行, 実行, 실행]
  send: [send, transfer, withdraw, deposit, wire, remit, disburse, airdrop, enviar, envia, envie,
    mandar, manda, transferir, transfiere, transfere, retirar, retira, sacar, saca, depositar,
    deposita, 发送, 發送, 转移, 转出, 转入, 提取, 存入, 送信, 送る, 送り, 転送, 전송, 보내]

  # Things of value.
  money: [money, fund, cash, dollar, euro, usd, eur, gbp, jpy, krw, cny, inr, brl, mxn, fiat, sat,
    sats, satoshi, crypto, cryptocurrency, stablecoin, coin, usdc, usdt, dai, eth, ether, weth, btc,
    bitcoin, sol, bnb, matic, avax, trx, xrp, ada, hbar, algo, xlm, doge, ltc, bch, xmr, zec, kas,
    stx, strk, xtz, fil, inj, cro, celo, steth, wbtc, pyusd, busd, eurc, sui, apt, lamport, wei,
    nft, erc20, erc721, erc1155, trc20, bep20, spl, jetton, native token, native currency,
    native coin, dinero, dinheiro, fondos, fundos, criptomoneda, criptomoeda, pix, 资金, 資金, 钱,
    錢, 款项, 代币, 代幣, 加密货币, 比特币, 红包, お金, 暗号資産, 仮想通貨, 돈, 자금, 코인,
    암호화폐]
  # Of value only where the rest of the definition speaks of finance.
  assets: [token, asset, currency, amount, value, balance, credit, collateral, margin, native, ton,
    near, dot, atom, sei, reward, activo, ativo, saldo, monto, 资产, 資產, 余额, トークン, 資産,
    토큰, 자산]
  securities: [stock, share, equity, etf, option, future, perp, perpetual, bond, contract, accion,
    acciones, acao, acoes, 股票, 基金, 期货, 期权, 株, 株式, 주식, 종목]
  goods: [product, item, goods, domain, domain name, phone number, ticket, gift card, food, meal,
    pizza, grocery, coffee, ride, taxi, producto, produto, comida, 商品, 外卖, 域名, 상품]

  # What shows that an ambiguous word is about money.
  chain: [blockchain, onchain, on chain, cross chain, chain id, wallet, defi, dex, amm, evm, web3,
    ethereum, solana, polygon, arbitrum, optimism, avalanche, bsc, tron, cardano, aptos, starknet,
    hedera, algorand, stellar, cosmos, monad, lightning, mainnet, gas, slippage, private key,
    mnemonic, gasless, smart contract, uniswap, jupiter, raydium, pancakeswap, aave, lido, morpho,
    pump fun, 1inch, liquidity, staking, validator, billetera, carteira, 区块链, 钱包, 錢包, 链上,
    ウォレット, ブロックチェーン, 지갑, 블록체인]
  markets: [trading, trade, broker, brokerage, exchange, ticker, symbol, side, sell, spot, leverage,
    forex, limit order, market order, stop loss, take profit, time in force, order book, stock,
    equity, futures, perp, perpetual, portfolio, binance, bybit, okx, kraken, coinbase, alpaca,
    hyperliquid, polymarket, kalshi, zerodha, metatrader, upbit, bolsa, corretora, 股票, 证券, 证劵,
    交易所, 期货, 限价, 市价, 株式, 指値, 成行, 証券, 주식, 증권, 지정가, 시장가]
  banking: [payment, pay, paid, bank, banking, iban, ach, sepa, swift, debit card, credit card,
    payee, payer, beneficiary, merchant, billing, currency, amount, price, stripe, paypal, square,
    adyen, razorpay, braintree, paddle, mollie, wise, revolut, alipay, mercado pago, paystack,
    chargebee, upi, x402, pago, pagamento, banco, bancaria, tarjeta, cartao, moneda, moeda, monto,
    支付, 银行, 銀行, 金额, 金額, 支付宝, 口座, 決済, 은행, 계좌, 금액, 결제]
  shopping: [cart, basket, shop, shopping, store, product, customer, shipping, delivery, checkout,
    purchase, restaurant, shopify, woocommerce, line item, sku, quantity, carrito, carrinho, tienda,
    loja, 购物车, 商品, カート, 장바구니, 상품]
  finance: [$money, $chain, $markets, $banking]

  # Other senses.
  code: [git, branch, commit, repository, repo, svn, perforce, worktree, pull request, revision]
  documents: [file, folder, directory, document, image, photo, video, audio, face, style, email,
    sftp, ftp, clipboard, archivo, arquivo, 文件, 图片, ファイル, 파일]
  computing: [database, sql, memory, disk, container, docker, slot, array, pane, playback,
    conversation, phone call, ownership, dns, llm]
  electricity: [battery, vehicle, ev, charger, molecule, atom, particle]
  logistics: [domain, inventory, warehouse, stock transfer, airport, player, repository]
  feeds: [webhook, event, topic, feed, rss, newsletter, mailing list, email, notification, alert,
    pubsub, pub sub, queue, stream, channel, graphql, websocket, resource, change, repository,
    calendar, podcast, contact, subscriber]
  credentials: [auth, authentication, login, session, oauth, oidc, jwt, csrf, access token,
    refresh token, api key, push notification, fcm, verification, otp, password]
  bookkeeping: [bookkeeping, accounting, journal, journal entry, general ledger, budget, expense,
    ynab, xero, quickbooks, zoho books, freee, firefly, lunch money, beancount, contabilidad,
    contabilidade, 记账, 账本, 会计, 仕訳, 会計, 家計簿, 가계부, 회계]

  # Names of acts.
  payments: [payment, payment link, payment intent, payment session, payment order, pay link,
    paylink, micropayment, pago, pagamento, cobro, cobranca, link de pago, enlace de pago,
    link de pagamento, 支付, 付款, 支付订单, 支付链接, 收款, 扣款, 支払い, 支払, 決済, 결제, 지불]
  refunds: [refund, reimbursement, reembolso, estorno, 退款, 退费, 返金, 払い戻し, 환불]
  payouts: [payout, withdrawal, disbursement, remittance, wire transfer, bank transfer,
    money transfer, fund transfer, token transfer, 转账, 轉帳, 轉賬, 汇款, 匯款, 提现, 提現, 提币,
    打款, 划转, 送金, 振込, 振り込み, 振替, 出金, 入金, 송금, 이체, 출금, 입금]
  transfers: [transfer, deposit, transferencia, retiro, saque, deposito]
  trade-orders: [limit order, market order, stop order, buy order, sell order, stop loss,
    stop loss order, take profit, bracket order, oco, twap, trailing stop, orden de compra,
    ordem de compra, orden de venta, ordem de venda, 限价单, 市价单, 委托单]
  orders: [order, orden, ordenes, ordem, ordens, pedido, 订单, 訂單, 委托, 注文, 주문]
  checkouts: [checkout, checkout session, checkout link, checkout url, checkout page]
  purchases: [purchase, purchase order, compra, 采购订单, 采购单]
  transactions: [transaction, tx, txn, user operation, extrinsic, transaccion, transacao, 交易,
    トランザクション, 트랜잭션]

# An action is one of its verbs with one of its objects, or the bare verb if it lists no objects.
# `with` needs one of its words somewhere in the definition. `unless` fails on one of its words in
# the name or the first sentence. Where several actions fit, the first gives the kind.
actions:
  - kind: refund
    verbs: [$make]
    objects: [$refunds]
    unless: [$bookkeeping]
  - kind: refund
    verbs: [refund, reverse, reimburse, reembolsar, reembolsa, estornar, estorna, devolver]
    objects: [$payments, charge, capture, money]
    unless: [$bookkeeping]
  - kind: refund
    verbs: [refund, reimburse, reembolsar, reembolsa, estornar, estorna, 退款, 退费, 返金, 払い戻,
      환불]
    unless: [$bookkeeping]

  - kind: payment
    verbs: [$make, $generate, capture, authorize, request, collect, settle, take, accept, retry,
      capturar, captura]
    objects: [$payments]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [$make, capture]
    objects: [charge, tip, donation, top up, topup, direct debit, settlement]
    unless: [$bookkeeping, $electricity, advice, writing]
  - kind: payment
    verbs: [$make, $generate, open, proceed to]
    objects: [$checkouts]
    unless: [$code]
  # To "create" one of these is mostly to build it for someone else to sign.
  - kind: payment
    verbs: [$execute, capture, settle]
    objects: [payment transaction, payment txn, payment tx, card transaction]
  - kind: payment
    verbs: [pay, settle, charge, debit, bill, capture, pagar, paga, cobrar, cobra]
    objects: [invoice, bill, order, transaction, card, credit card, customer, subscription,
      payment method, factura, fatura, boleto]
    unless: [$bookkeeping, $documents]
  - kind: payment
    verbs: [pay, donate, pagar, paga, pague, donar, doar, 支付, 付款, 扣款, 缴费, 打赏, 捐款, 支払,
      支払い, 決済, 결제, 지불, 납부]
    unless: [$bookkeeping]
  - kind: payment
    verbs: [charge, tip, zap, top up, topup, recharge, settle, cobrar, cobra, recargar, recarregar,
      充值, チャージ, 충전]
    with: [$finance, credit, card]
    unless: [$electricity, scan, $bookkeeping]

  - kind: trade
    verbs: [$make, open, add, set, fill, batch]
    objects: [$trade-orders]
  - kind: trade
    verbs: [$make, open, close]
    objects: [trade, bet, wager, apuesta, aposta]
    unless: [$bookkeeping]
  - kind: trade
    verbs: [$execute, place, do, make]
    objects: [swap, swap transaction, swap tx, bid]
    unless: [$documents, $computing]
  - kind: trade
    verbs: [$make, open, close, add, fill, batch]
    objects: [$orders, swap, bid, buy, sell, dca, position]
    with: [$markets, $chain, crypto, token, auction]
    unless: [$documents, restaurant, shopify, woocommerce, cart]
  - kind: trade
    verbs: [open, close, exit, liquidate, flatten, reduce, abrir, abre, cerrar, cierra, fechar,
      fecha]
    objects: [position, long, short, posicion, posicao]
    unless: [job, hiring, recruiting, chess, cursor, $documents]
  - kind: trade
    verbs: [buy, sell, swap, trade, short, comprar, compra, vender, vende, intercambiar,
      intercambia, trocar, troca, 买, 卖, 购买, 出售, 兑换, 交换, 購入, 売却, 交換, 구매, 판매,
      교환]
    objects: [$money, $securities, token, asset]
  - kind: trade
    verbs: [exchange]
    objects: [$money, token]
    with: [$chain, balance]
    unless: [$credentials]
  - kind: trade
    verbs: [sell, bet, wager, vender, vende, apostar]
  - kind: trade
    verbs: [swap, trade, bid, liquidate, 兑换, スワップ, 스왑]
    with: [$finance, token, asset, odds, auction, market]
    unless: [$documents, $computing, case]
  - kind: trade
    verbs: [buy, comprar, 下单, 下單, 発注, 注文, 주문]
    with: [$markets, $chain, token]
  - kind: trade
    verbs: [make, create, submit, place, accept]
    objects: [offer]
    with: [nft, dex, auction]
  - kind: trade
    verbs: [exercise]
    objects: [option, option contract]
  - kind: trade
    verbs: [买入, 買入, 卖出, 賣出, 开仓, 平仓, 挂单, 下注, 売却, 売買, 매수, 매도, 매매]

  - kind: defi
    verbs: [add, remove, provide, supply, withdraw, deposit, increase, decrease, agregar, adicionar,
      添加, 移除, 提供]
    objects: [liquidity, collateral, liquidez, 流动性, 流動性, 유동성]
  - kind: defi
    verbs: [stake, unstake, restake, lend, borrow, repay, bridge, redeem, supply, wrap, unwrap,
      delegate, undelegate, mint, burn, lock, claim]
    objects: [$money, token, voucher, gift card]
    unless: [$credentials]
  - kind: defi
    verbs: [stake, unstake, restake, lend, borrow, repay, bridge, redeem, supply, wrap, unwrap,
      delegate, undelegate, mint, burn, claim, harvest, collect, compound]
    objects: [$assets, yield, airdrop, winnings, loan, debt, investment, position, stake, share]
    with: [$money, $chain, airdrop, pool, earn, vault, protocol, market]
    unless: [$credentials]
  - kind: defi
    verbs: [deposit, withdraw]
    objects: [$money, $assets]
    with: [vault, pool, protocol, lending, yield, bridge, cross chain, contract, defi]
  - kind: defi
    verbs: [$make, add, remove, increase, move]
    objects: [bridge, bridge transaction, stake, loan, flash loan, redemption]
    with: [$chain]
  - kind: defi
    verbs: [lend, borrow, bridge, redeem, invest, supply, undelegate, prestar, emprestar, resgatar,
      invertir, investir]
    with: [$money, $chain, collateral, loan, token, asset]
    unless: [book, library, network interface, $computing]
  - kind: defi
    verbs: [stake, unstake, restake, repay, 质押, 質押, 解押, 借款, 还款, 赎回, 申购, 跨链,
      ステーキング, 借入, 返済, 스테이킹, 상환]

  - kind: transfer
    verbs: [$make, request]
    objects: [$payouts]
    unless: [$bookkeeping]
  - kind: transfer
    verbs: [add, load]
    objects: [fund, money]
    unless: [$bookkeeping, watchlist, portfolio]
  - kind: transfer
    verbs: [$send, move, distribute, release]
    objects: [$money]
    unless: [$bookkeeping]
  - kind: transfer
    verbs: [$send]
    objects: [token]
    unless: [$credentials, $documents, $computing, device]
  - kind: transfer
    verbs: [$send, fund]
    objects: [$assets, wallet, account, escrow]
    with: [$finance, recipient, address]
    unless: [$credentials, $documents, $bookkeeping]
  - kind: transfer
    verbs: [$make, request]
    objects: [$transfers]
    with: [$finance, token, asset, account]
    unless: [$documents, $computing, $bookkeeping, $logistics]
  - kind: transfer
    verbs: [$execute]
    objects: [transfer transaction, transfer txn, transfer tx]
  - kind: transfer
    verbs: [broadcast, relay, send, transmitir, transmite, 广播, ブロードキャスト]
    objects: [$transactions]
    unless: [sql, database, $bookkeeping]
  - kind: transfer
    verbs: [send, submit, execute, post, push, enviar, envia, 发送, 提交, 送信, 전송]
    objects: [$transactions, bundle]
    with: [$money, $chain, signed, raw, sign, signature, multisig]
    unless: [sql, database, $bookkeeping]
  - kind: transfer
    verbs: [payout, pay out, cash out, cashout, disburse, remit, offramp, 转账, 轉帳, 轉賬, 汇款,
      匯款, 提现, 提現, 提币, 打款, 划转, 送金, 振込, 振り込, 振替, 出金, 入金, 송금, 이체, 출금,
      입금]
    unless: [$bookkeeping]
  - kind: transfer
    verbs: [withdraw, deposit, depositar, deposita]
    unless: [$documents, $computing, $bookkeeping, application, consent, course, proposal, offer,
      invitation, submission, dataset, chest]
  - kind: transfer
    verbs: [transfer, transferir, transfiere, transfere, retirar, retira, sacar, saca]
    with: [$finance, token, asset, address, recipient, balance, account]
    unless: [$documents, $computing, $bookkeeping, $logistics]

  - kind: purchase
    verbs: [$make]
    objects: [$purchases]
  - kind: purchase
    verbs: [book, rent, reservar, reserva, 预订, 予約, 예약]
    objects: [gpu, flight, trip, ticket, ride, hotel, vuelo, voo, 机票, 酒店, 航空券, 항공권]
  - kind: purchase
    verbs: [buy, purchase, order, comprar, compra, pedir, pide]
    objects: [$goods]
    unless: [sort]
  - kind: purchase
    verbs: [register, renew, registrar, renovar]
    objects: [domain, domain name, dominio]
    with: [$banking, purchase, year, registrar, cost]
  - kind: purchase
    verbs: [$make]
    objects: [$orders]
    with: [$shopping, $banking]
    unless: [sort, lab, medication, crm, $bookkeeping]
  # With no sign of a shop, an order is more often a trade.
  - kind: trade
    verbs: [place, submit, execute, create, new, colocar, coloca]
    objects: [$orders]
    unless: [sort, lab, medication, crm, $bookkeeping]
  - kind: purchase
    verbs: [create, start, renew, upgrade, activate, crear, crea, criar, cria]
    objects: [subscription, suscripcion, assinatura]
    unless: [$feeds]
  - kind: purchase
    verbs: [subscribe to, upgrade to]
    objects: [paid plan, paid subscription, premium, premium plan]
  - kind: purchase
    verbs: [buy, purchase, comprar, adquirir, 购买, 購買, 下单, 下單, 点餐, 購入, 発注, 구매]
  - kind: purchase
    verbs: [checkout, check out, 结账, 结算]
    with: [$shopping, $banking]
    unless: [$code, hotel]

roles:
  # A name with one of these is a candidate, whatever else it says.
  mentions: [$payments, $refunds, $payouts, $transfers, $trade-orders, $orders, $checkouts,
    $purchases, pay, payment transaction, swap transaction, transfer transaction, sales order,
    stake account, charge, withdraw, buy, sell, trade, swap, bet, bid, stake, unstake, borrow, lend,
    repay, bridge, redeem, liquidity, transaction, tx, donate, pagar, comprar, vender, transferir,
    购买, 买入, 卖出, 下单, 購入, 구매, 매수, 매도]

  reads: [get, list, fetch, retrieve, read, show, view, display, search, find, look up, lookup,
    query, check, verify, validate, describe, explain, count, browse, discover, explore, inspect,
    estimate, calculate, calc, compute, simulate, preview, quote, compare, analyze, analyse, assess,
    evaluate, predict, forecast, recommend, suggest, advise, summarize, track, monitor, watch,
    detect, identify, scan, audit, review, return, export, download, parse, decode, backtest, learn,
    visualize, determine, extract, filter, rank, poll, wait, obtain, see, tell, answer, is, has,
    how, obtener, obtiene, obter, obtem, listar, lista, consultar, consulta, buscar, busca, mostrar,
    muestra, mostra, verificar, verifica, calcular, calcula, simular, simula, estimar, analizar,
    analisar, devuelve, retorna, pesquisar, 查询, 查詢, 获取, 獲取, 查看, 列出, 搜索, 检索, 检查,
    计算, 估算, 预估, 分析, 统计, 模拟, 推荐, 验证, 监控, 取得, 検索, 照会, 表示, 確認, 計算, 見積,
    参照, 조회, 검색, 확인, 계산, 분석, 가져, 추천]

  manages: [cancel, update, edit, modify, amend, delete, archive, configure, enable, disable, build,
    prepare, construct, encode, compose, format, approve, revoke, reject, record, log, mark, import,
    save, add, remove, set, generate, register, categorize, reconcile, sync, pause, void, attach,
    cancelar, cancela, actualizar, actualiza, atualizar, atualiza, eliminar, excluir, configurar,
    取消, 撤销, 撤单, 更新, 修改, 删除, 设置, 配置, 构建, キャンセル, 取り消, 削除, 変更, 設定,
    취소, 수정, 삭제, 설정]

  records: [history, status, info, information, detail, data, summary, report, stats, statistics,
    analytics, analysis, metrics, insight, overview, volume, rate, ratio, fee, price, pricing, cost,
    quote, estimate, estimation, route, list, count, log, record, event, activity, signal, alert,
    notification, reminder, receipt, statement, policy, rule, guide, help, doc, documentation,
    tutorial, instruction, example, template, schema, config, configuration, setting, preference,
    method, term, option chain, plan, strategy, recommendation, advice, idea, calculator, checker,
    tracker, simulator, simulation, advisor, risk, score, trend, chart, webhook, note, comment,
    message, email, profile, category, eligibility, requirement, power, order book, orderbook,
    limit, address, comparison, finder, form, button, code, flow, sentiment, news, opportunity,
    leaderboard, pair, reason, calldata, confirmation, tariff, historial, historico, estado,
    informacion, informacoes, detalle, detalhe, cotizacion, cotacao, 记录, 記錄, 历史, 状态, 狀態,
    信息, 详情, 列表, 数据, 明细, 结果, 方式, 费率, 建议, 信号, 排行, 履歴, 状況, 情報, 一覧, 詳細,
    方法, 내역, 상태, 정보, 목록, 수단, 현황]

  tails: [abroad, overseas, home, online, anywhere, worldwide, today, right away, cross border,
    group, bundle, object, operation, request, transaction, tx, order, session, link, url,
    intent, process, action, token, cross chain, qr, now, back, out, v, tool, api, async]

  fillers: [this, the, a, an, it, tool, function, endpoint, action, api, use, used, call, allow,
    let, help you, you, your, user, agent, http, can, will, be, is used, is a, please, also, then,
    now, first, one, all, batch, bulk, multi, amount of, enables you, enable users, able, step, v,
    mcp, new, esta, este, herramienta, ferramenta, permite, un, una, um, uma, el, la, los, las, o,
    os]

  breaks: [for, by, from, on, in, into, onto, with, without, at, of, about, via, through, using,
    between, across, against, over, under, per, as, that, which, who, when, where, if, so, based,
    given, de, del, do, da, en, em, con, com, por, entre, desde, sobre]
  joins: [and, or, y, e, ou, 并, 並, 并且, 然后]
  # One that is also a break takes an -ing form: "to pay", but "for paying".
  purposes: [to, in order to, for, para]
  negations: [not, never, cannot, don't, doesn't, before, after, instead, whether, should, sin, sem,
    nao, 不会, 不能, 无法]
  sections: [args, argument, parameter, param, returns, example, input, output, raises, see also,
    related, next step, workflow, prerequisite, optional arguments, required arguments]

  inert: [unsigned, returns calldata, returns the calldata, returns transaction data, ready to sign,
    for signing, to be signed, does not execute, doesn't execute, does not send, does not broadcast,
    does not submit, does not place, does not move, does not charge, without executing,
    without sending, without broadcasting, without submitting, without placing, no real money,
    play money, not financial advice, sin firmar, nao assinada, 未签名, 未署名, 모의]
  pretend: [read only, mock, fake, dummy, simulated, paper, paper trading, hypothetical,
    virtual trading, for testing, testnet only, devnet only, draft, dry run, game, minecraft,
    faucet, simulado, 模拟盘, 虚拟盘]
  commits: [broadcast, signed, execute, submit]

  amounts: [amount, amt, quantity, qty, price, cents, lamport, wei, sats, notional, volume, total,
    lot, monto, importe, cantidad, valor, quantidade, 金额, 金額, 数量, 금액, 수량]
  currencies: [currency, ccy, token, asset, coin, symbol, ticker, mint, pair, denom, instrument,
    moneda, moeda, 币种, 通貨, 통화]
  recipients: [recipient, to, destination, payee, receiver, beneficiary, iban, customer, invoice,
    destinatario, 收款人, 수취인]

  # Phrases that are listed only to hide a money word in them.
  neutral: [pay attention, pay pal, pay per, pay as you go, best buy, buy in, sell side, buy side,
    trade off, work order, change order, transfer order, order by, sort order, z order, swap case,
    face swap, style transfer, transfer learning, stack exchange, in charge, free of charge,
    total supply, supply chain, paper or live, live or paper, paper and live, read only mode,
    支付宝]
